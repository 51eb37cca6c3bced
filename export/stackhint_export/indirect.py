"""Downloads the models of ASSORT_IS and exports them with optimum. `stackhint install indirect` runs this."""

import logging
import shutil
import tempfile
from pathlib import Path

from onnxruntime.quantization import quantize_dynamic
from optimum.exporters.onnx import main_export

from stackhint.assort.indirect_files import ENTAILMENT, SUMMARIZER, models_folder
from stackhint.settings import private_folder

_TASKS = {SUMMARIZER: "text2text-generation-with-past", ENTAILMENT: "text-classification"}


def export(summarizer: str = "facebook/bart-large-cnn", entailment: str = "facebook/bart-large-mnli") -> None:
    with tempfile.TemporaryDirectory(dir=private_folder()) as scratch:
        done = Path(scratch, "done")
        for name, model in ((SUMMARIZER, summarizer), (ENTAILMENT, entailment)):
            print(f"Downloading and exporting {model}", flush=True)
            floats = Path(scratch, name)
            main_export(model, floats, _TASKS[name], no_post_process=True, do_validation=False)
            shutil.copytree(floats, done / name, ignore=shutil.ignore_patterns("*.onnx*"))
            for graph in sorted(floats.glob("*.onnx")):
                print(f"Quantizing {graph.name}", flush=True)
                quantize_dynamic(
                    graph, done / name / graph.name, ["MatMul", "Gather"], per_channel=True, reduce_range=True
                )
            shutil.rmtree(floats)
        shutil.rmtree(models_folder(), ignore_errors=True)
        done.rename(models_folder())


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    export()
