"""What the search bar's box and buttons do, and keeping them true to the view."""

from functools import partial

from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.ui.shell.jumps import Jumps
from photobrowser.ui.shell.search_bar import SearchBar
from photobrowser.ui.shell.searches import Searches
from photobrowser.ui.tasks.examples import Examples
from photobrowser.ui.views import explanations
from photobrowser.ui.views.navigator import Navigator
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.why.page import can_show_why
from photobrowser.ui.widgets.buttons import button


class SearchControls:
    def __init__(
        self, bar: SearchBar, navigator: Navigator, jumps: Jumps, searches: Searches, examples: Examples
    ) -> None:
        self._bar = bar
        self._navigator = navigator
        self._searches = searches
        self._examples = examples
        self.show_why = button("Show why", role="quiet", icon="why", name="Show why these photos were found")
        self.show_map = button("Map", role="quiet", icon="map", name="Show these photos on the map")
        for each in (self.show_why, self.show_map):
            each.setCheckable(True)
            each.hide()
        bar.add_beside_slider(self.show_why, self.show_map)
        bar.offer_recent(searches.recent)
        bar.back.clicked.connect(lambda: navigator.step(-1))
        bar.forward.clicked.connect(lambda: navigator.step(1))
        bar.edited.connect(
            lambda text: navigator.complete(text, bar.slider.blend, partial(bar.offer_completions, text))
        )
        bar.typed.connect(navigator.type)
        bar.entered.connect(self._entered)
        bar.compare.clicked.connect(lambda is_on: jumps.switch("compare", is_on))
        self.show_why.clicked.connect(lambda is_on: jumps.switch("why", is_on))
        self.show_map.clicked.connect(lambda is_on: jumps.switch("map", is_on))
        navigator.arrived.connect(self._arrived)
        examples.changed.connect(lambda: bar.box.setPlaceholderText(self._hint()))

    def show_result(self, result: ViewResult, before: ViewResult | None) -> None:
        view = result.view
        why_no_blend = explanations.why_no_blend(result)
        if why_no_blend or (result.in_topic and not (before and before.view.chosen == view.chosen)):
            self._bar.slider.set_blend(DEFAULT_BLEND)
        self._bar.save.setEnabled(bool(view.text.strip()))
        self._bar.save.setChecked(result.state.has_saved(view.text))
        self._bar.enable_blend(why_no_blend)
        self.show_why.setVisible(can_show_why(result))
        is_narrowed = view.is_searchable and (view.is_search or view.chosen is not None)
        self.show_map.setVisible(result.overview.has_places and (is_narrowed or view.mode == "map"))

    def end_typing(self) -> None:
        if self._navigator.is_typing and (text := self._navigator.view.text.strip()):
            self._searches.remember(text)
            self._bar.offer_recent(self._searches.recent)
        self._navigator.is_typing = False

    def _entered(self, text: str) -> None:
        self._navigator.type(text)
        self.end_typing()

    def _hint(self) -> str:
        return explanations.search_hint(self._navigator.view, self._examples.current)

    def _arrived(self) -> None:
        view = self._navigator.view
        self._bar.show_text(view.text, self._hint())
        self._bar.back.setEnabled(self._navigator.history.can_step(-1))
        self._bar.forward.setEnabled(self._navigator.history.can_step(1))
        self._bar.compare.setChecked(view.mode == "compare")
        self.show_why.setChecked(view.mode == "why")
        self.show_map.setChecked(view.mode == "map")
