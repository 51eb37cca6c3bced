"""Downloads the models of ASSORT_IS and exports them with optimum. `stackhint install indirect` runs this."""

import logging
import shutil
import tempfile
import warnings
from pathlib import Path

from onnxruntime.quantization import quantize_dynamic
from optimum.exporters.onnx import main_export

from stackhint.assort.indirect_files import ENTAILMENT, SUMMARIZER, models_folder
from stackhint.core.settings import private_folder


def _export(model: str, folder: Path, task: str) -> None:
    print(f"Downloading and exporting {model}", flush=True)
    main_export(model, folder, task, no_post_process=True, do_validation=False)


def export(summarizer: str = "facebook/bart-large-cnn", entailment: str = "facebook/bart-large-mnli") -> None:
    with tempfile.TemporaryDirectory(dir=private_folder()) as scratch:
        done = Path(scratch, "done")
        floats = Path(scratch, "floats")
        # The NLI model stays in float32: with 8-bit activations it finds even a copied sentence not entailed.
        _export(entailment, done / ENTAILMENT, "text-classification")
        _export(summarizer, floats, "text2text-generation-with-past")
        shutil.copytree(floats, done / SUMMARIZER, ignore=shutil.ignore_patterns("*.onnx*"))
        for graph in sorted(floats.glob("*.onnx")):
            print(f"Quantizing {graph.name}", flush=True)
            quantize_dynamic(
                graph, done / SUMMARIZER / graph.name, ["MatMul", "Gather"], per_channel=True, reduce_range=True
            )
        shutil.rmtree(models_folder(), ignore_errors=True)
        done.rename(models_folder())


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # tracing warns at length, of nothing that a user can act on
    logging.disable(logging.WARNING)
    export()
