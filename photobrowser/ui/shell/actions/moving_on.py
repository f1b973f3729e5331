"""Where the selection goes when its photos leave the view."""

from collections.abc import Iterable

import numpy as np

from photobrowser.ui.grid.grid import Grid


def select_next(grid: Grid, also_leaving: Iterable[str] = ()) -> None:
    """The first that stays after the selection begins, or else the last before it, so the next key goes on.

    `also_leaving` are those that were sent away before, and are still shown while that is saved.
    """
    if grid.arrangement is None:
        return
    row_of = grid.arrangement.catalogue.rows
    is_selected, is_leaving = (
        np.isin(grid.arrangement.rows, [row_of[path] for path in paths if path in row_of])
        for paths in (grid.selected, also_leaving)
    )
    staying = np.flatnonzero(~(is_selected | is_leaving))
    if len(staying) and is_selected.any():
        later = staying[staying > is_selected.argmax()]
        grid.choose(int(later[0] if len(later) else staying[-1]))
    else:
        grid.select(set())
