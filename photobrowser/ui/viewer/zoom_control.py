"""The zoom level, with a slider and a menu of the usual levels."""

import math

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from photobrowser.ui.viewer.framing import MAX_SCALE
from photobrowser.ui.viewer.stage import Stage
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.layouts import row
from photobrowser.ui.widgets.popups import pop_up_menu
from photobrowser.ui.widgets.text import tip

SLIDER_STEPS = 100
SLIDER_WIDTH = 84
LEVEL_PADDING = 20


class ZoomControl(QWidget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage = stage
        self.level = button("", self._offer_levels, "quiet")
        self.level.setFixedWidth(self.fontMetrics().horizontalAdvance("Fit 888%") + LEVEL_PADDING)
        self.level.setToolTip(tip("Zoom. Z switches between fitting and 100%."))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(SLIDER_STEPS)
        self.slider.setSingleStep(SLIDER_STEPS // 20)
        self.slider.setObjectName("size")
        self.slider.setAccessibleName("Zoom")
        self.slider.setFixedWidth(SLIDER_WIDTH)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a drag, the arrows still step
        self.slider.valueChanged.connect(self._slid)
        self.setLayout(row(self.slider, self.level, spacing=4))
        stage.reframed.connect(self._show)

    def _show(self) -> None:
        framing = self._stage.framing
        percent = f"{framing.scale:.0%}" if framing.scale >= 0.01 else f"{framing.scale:.1%}"
        self.level.setText(f"Fit {percent}" if framing.zoom is None else percent)
        self.level.setAccessibleName(f"Zoom level: {self.level.text()}")
        way = math.log(max(framing.scale / framing.fitted_scale, 1), MAX_SCALE / framing.fitted_scale)
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(SLIDER_STEPS * way))

    def _slid(self, value: int) -> None:
        framing = self._stage.framing
        factor = (MAX_SCALE / framing.fitted_scale) ** (value / SLIDER_STEPS)
        self._stage.frame(framing.zoomed(framing.fitted_scale * factor))

    def _offer_levels(self) -> None:
        stage = self._stage
        choices = {
            "Fit": lambda: stage.frame(stage.framing.fitted()),
            "100%": lambda: stage.frame(stage.framing.zoomed(1)),
            "200%": lambda: stage.frame(stage.framing.zoomed(2)),
            "Zoom in": lambda: stage.step_zoom(1),
            "Zoom out": lambda: stage.step_zoom(-1),
        }
        pop_up_menu(self, self.level.mapToGlobal(self.level.rect().bottomLeft()), choices.items())
