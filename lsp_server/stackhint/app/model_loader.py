"""Loads the models once, when they are first needed, and keeps them when the settings change."""

import threading
from typing import TYPE_CHECKING

from stackhint.app import deferred
from stackhint.models.records import RECORDS

if TYPE_CHECKING:
    from stackhint.models.runtime import OnnxRunner


class ModelLoader:
    def __init__(self) -> None:
        self.allow_cuda = True
        self.loaded: OnnxRunner | None = None
        self._tried_cuda = False
        self._loading = threading.Lock()

    def _suits(self, runner: "OnnxRunner") -> bool:
        return self._tried_cuda if self.allow_cuda else runner.device == "cpu"

    def runner(self) -> "OnnxRunner":
        with self._loading:
            if not (self.loaded and self._suits(self.loaded)):
                allow_cuda = self.allow_cuda
                self.loaded, self._tried_cuda = deferred.runner()(allow_cuda=allow_cuda), allow_cuda
            return self.loaded

    def load_all(self) -> None:
        deferred.steps()
        for record in RECORDS:
            self.runner().load(record)
