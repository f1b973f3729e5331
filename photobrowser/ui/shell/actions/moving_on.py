"""Where the selection goes when its photos leave the view."""

from collections.abc import Collection

import numpy as np

from photobrowser.ui.grid import path_sets
from photobrowser.ui.grid.grid import Grid


def select_next(grid: Grid, also_leaving: Collection[str] = ()) -> None:
    """The first that stays after the selection begins, or else the last before it, so the next key goes on.

    `also_leaving` are those that were sent away before, and are still shown while that is saved.
    """
    if grid.arrangement is None:
        return
    is_selected, is_leaving = (
        np.isin(grid.arrangement.rows, path_sets.rows_of(grid.arrangement.catalogue, paths))
        for paths in (grid.selected, also_leaving)
    )
    staying = np.flatnonzero(~(is_selected | is_leaving))
    if len(staying) and is_selected.any():
        later = staying[staying > is_selected.argmax()]
        grid.choose(int(later[0] if len(later) else staying[-1]))
    else:
        grid.select(set())
