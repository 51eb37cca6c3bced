"""MiningNet as ONNX files, and as a torch runner."""

from stackhint.hintminer.reading import ANSWER_FEATURES, SPAN_FEATURES
from stackhint.models.records import MINING_CHOOSER, MINING_DECODER, MINING_ENCODER, MINING_GRADER
from stackhint_export.encoder import WIDTH
from stackhint_export.graphs import encoder_files, head_files
from stackhint_export.miningnet.network import MiningNet
from stackhint_export.torch_runner import TorchRunner

_CHOOSER: dict[str, tuple[int | str, ...]] = {
    "question": (WIDTH,),
    "answers": ("count", WIDTH),
    "features": ("count", ANSWER_FEATURES),
    "same_thread": ("count", "count"),
}
_GRADER: dict[str, tuple[int | str, ...]] = {
    "question": (WIDTH,),
    "causes": ("causes", WIDTH),
    "passages": ("count", WIDTH),
}
_DECODER: dict[str, tuple[int | str, ...]] = {
    "question": ("beams", WIDTH),
    "spans": ("beams", "count", WIDTH),
    "features": ("beams", "count", SPAN_FEATURES),
    "mask": ("beams", "count"),
    "chosen": ("beams", "steps"),
}


def model_files(net: MiningNet) -> dict[str, bytes]:
    heads = head_files(MINING_CHOOSER, net.chooser, _CHOOSER) | head_files(MINING_DECODER, net.decoder, _DECODER)
    return encoder_files(MINING_ENCODER, net.encoder) | heads | head_files(MINING_GRADER, net.grader, _GRADER)


def torch_runner(net: MiningNet) -> TorchRunner:
    return TorchRunner(
        {
            MINING_ENCODER: net.encoder,
            MINING_CHOOSER: net.chooser,
            MINING_GRADER: net.grader,
            MINING_DECODER: net.decoder,
        }
    )
