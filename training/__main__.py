"""`python -m training finder|reader` trains one network from nothing, and writes it as ONNX."""

import argparse
import io
import time
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from torch import Tensor

from training import networks
from training.glyphs import installed_families
from training.samples import Sample, samples

BATCH = 16
# Rendering a crop takes as long as learning from it, so each is used a few times.
FRESH_PER_BATCH = 6
POOL_SIZE = 20_000
STEPS = {"finder": 8_000, "reader": 20_000}
MODELS = Path(__file__).parents[1] / "src" / "nonokit" / "scanning" / "models"


def batches(random: Random, source: Iterator[Sample]) -> Iterator[tuple[Tensor, Tensor]]:
    pool = list(islice(source, 600))
    while True:
        pool = [*pool[-POOL_SIZE:], *islice(source, FRESH_PER_BATCH)]
        chosen = [random.choice(pool[-600:]), *random.sample(pool, BATCH - 1)]
        pixels = [sample.pixels[..., random.sample(range(3), 3)] for sample in chosen]
        pixels = [255 - crop if random.random() < 0.15 else crop for crop in pixels]
        yield (
            torch.from_numpy(np.stack(pixels)),
            torch.from_numpy(np.stack([sample.planes for sample in chosen])),
        )


def orthogonal(step: Tensor) -> Tensor:
    """Orthogonalises a step, as Muon does (Keller Jordan and others, 2024).

    Small networks learn far sooner that way.
    """
    matrix = step.flatten(1) / (step.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix.reshape(step.shape)


def train(name: str, steps: int, seed: int) -> networks.Network:
    torch.manual_seed(seed)
    random, reading = Random(seed), name == "reader"
    network: networks.Network = (networks.reader if reading else networks.finder)().to(
        memory_format=torch.channels_last
    )
    losses_of = networks.reader_losses if reading else networks.finder_losses
    last = network.head[-1].weight
    kernels = [weight for weight in network.parameters() if weight.ndim == 4 and weight is not last]
    momenta = [torch.zeros_like(kernel) for kernel in kernels]
    rest = torch.optim.Adam(
        [last, *(weight for weight in network.parameters() if weight.ndim == 1)], betas=(0.9, 0.99)
    )
    source = batches(random, samples(random, installed_families(), reading))
    start, recent = time.monotonic(), []
    for step, (pixels, truth) in enumerate(islice(source, steps), 1):
        pace = min(step / 100, 1.01 - step / steps)
        losses = losses_of(network(pixels), truth)
        network.zero_grad()
        torch.stack(losses).sum().backward()
        rest.param_groups[0]["lr"] = 0.004 * pace
        rest.step()
        with torch.no_grad():
            for kernel, momentum in zip(kernels, momenta, strict=True):
                momentum.lerp_(kernel.grad, 0.08)
                kernel -= (
                    0.015 * pace * (orthogonal(kernel.grad.lerp(momentum, 0.92)) + 0.03 * kernel)
                )
        recent.append([loss.item() / BATCH for loss in losses])
        if step % 500 == 0:
            print(
                step, f"{time.monotonic() - start:.0f} s", np.mean(recent, 0).round(2), flush=True
            )
            recent = []
    network.eval()
    return network


def exported(network: networks.Network) -> onnx.ModelProto:
    # The old exporter warns that it is old, but the newer one records the source's paths.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (torch.zeros(1, 64, 96, 3, dtype=torch.uint8),),
            file := io.BytesIO(),
            input_names=["pixels"],
            output_names=["planes"],
            dynamic_axes={"pixels": {1: "height", 2: "width"}},
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())


def in_half_precision(model: onnx.ModelProto) -> onnx.ModelProto:
    """Stores the weights in half precision. They are widened again when the model is loaded."""
    for weights in model.graph.initializer:
        name, values = weights.name, onnx.numpy_helper.to_array(weights)
        if values.ndim == 4:
            weights.CopyFrom(
                onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half")
            )
            cast = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("network", choices=STEPS)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=MODELS)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    network = train(arguments.network, arguments.steps or STEPS[arguments.network], arguments.seed)
    onnx.save(in_half_precision(exported(network)), arguments.folder / f"{arguments.network}.onnx")


if __name__ == "__main__":
    main()
