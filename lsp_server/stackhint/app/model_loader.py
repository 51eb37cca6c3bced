"""Loads the models once, when they are first needed, and keeps them when the settings change."""

import threading
from typing import TYPE_CHECKING

from stackhint.app import deferred
from stackhint.models.records import RECORDS

if TYPE_CHECKING:
    from stackhint.models.runtime import OnnxRunner


class ModelLoader:
    def __init__(self, device: str) -> None:
        self.device = device
        self.loaded: OnnxRunner | None = None
        self._loading = threading.Lock()

    def runner(self) -> "OnnxRunner":
        with self._loading:
            self.loaded = self.loaded or deferred.runner()(allow_cuda=self.device == "auto")
            return self.loaded

    def load_all(self) -> None:
        for record in RECORDS:
            self.runner().load(record)
