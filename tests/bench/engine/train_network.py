"""Trains the xiangqi network on the arrays of engine_samples, and writes its weights as C++.

The model mirrors common/bots/xiangqi/network.cpp, in floating point.
"""

import argparse
import textwrap
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.sparse
import torch

SAMPLE = np.dtype(
    [
        ("expectation", "f4"),
        ("phase", "i2"),
        ("bonus", "i2"),
        ("input_counts", "i2", 2),
        ("conversions", "i2", 2),
    ]
)
KINDS, RANKS, FILES = 7, 10, 9
PLAIN_VALUES = [0, 180, 180, 420, 950, 450, 100]
SCORE_UNIT, FULL_PHASE, DRAWN_ENDING = 300, 32, 32
ONE, OUTPUT_ONE, FULL_CONVERSION = 255, 64, 64
BATCH = 4096


class Bags:
    """A matrix of ones and zeros, for multiplying with a dense one."""

    def __init__(self, matrix: scipy.sparse.csr_matrix) -> None:
        self.indices = torch.from_numpy(matrix.indices)
        self.offsets = torch.from_numpy(matrix.indptr[:-1])

    def times(self, rows: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.embedding_bag(self.indices, rows.detach(), self.offsets, mode="sum")


@dataclass
class Batch:
    inputs: Bags  # a row for the mover and one for the other side, of each position
    transposed: Bags
    expectation: torch.Tensor
    opening_share: torch.Tensor
    bonus: torch.Tensor
    conversions: torch.Tensor


def read_batches(folder: Path, input_count: int) -> tuple[list[Batch], list[Batch]]:
    """Gives shuffled batches to train on, and some of other games to check on."""
    samples = np.fromfile(folder / "samples", SAMPLE)
    inputs = np.fromfile(folder / "inputs", np.uint16).astype(np.int32)
    offsets = np.concatenate([[0], np.cumsum(samples["input_counts"], dtype=np.int32)])
    matrix = scipy.sparse.csr_matrix((np.ones(len(inputs), np.int8), inputs, offsets), (len(offsets) - 1, input_count))

    def batch_of(chosen: np.ndarray) -> Batch:
        rows = matrix[np.stack([2 * chosen, 2 * chosen + 1], 1).ravel()]
        field = {name: torch.tensor(np.ascontiguousarray(samples[chosen][name])) for name in SAMPLE.fields or []}
        return Batch(
            Bags(rows),
            Bags(rows.T.tocsr()),
            field["expectation"],
            field["phase"] / FULL_PHASE,
            field["bonus"] / SCORE_UNIT,
            field["conversions"].long(),
        )

    held_out = np.arange(len(samples)) // BATCH % 40 == 0
    training, checking = (np.random.default_rng(1).permutation(np.flatnonzero(part)) for part in (~held_out, held_out))
    return (
        [batch_of(chosen) for chosen in np.array_split(training, len(training) // BATCH)],
        [batch_of(chosen) for chosen in np.array_split(checking, len(checking) // BATCH)],
    )


class Model:
    def __init__(self, input_count: int, lanes: int, conversion_count: int) -> None:
        def noise(*shape: int) -> torch.Tensor:
            return (0.02 * torch.randn(*shape)).requires_grad_()

        self.lanes = lanes
        # A piece's row is a sum, so that rare points learn from the rest of their rank, file and kind.
        self.kinds = noise(2, KINDS, 1, 1, lanes)
        self.ranks = noise(2, KINDS, RANKS, 1, lanes)
        self.files = noise(2, KINDS, 1, FILES, lanes)
        self.points = noise(2, KINDS, RANKS, FILES, lanes)
        self.terms = noise(input_count - 2 * KINDS * RANKS * FILES, lanes)
        self.outputs = noise(2, 2, lanes)
        self.conversions = torch.zeros(conversion_count, requires_grad=True)
        # What the weights decay towards: plain piece values, and hidden units that are awake.
        self.plain = torch.zeros(2, KINDS, 1, 1, lanes)
        self.plain[0, :, 0, 0, :2] = torch.tensor(PLAIN_VALUES)[:, None] / SCORE_UNIT
        self.plain[0, 0, 0, 0, 2:] = 0.3
        self.is_hidden = torch.arange(lanes) >= 2

    def parameter_groups(self, decay: float) -> list[dict[str, object]]:
        return [
            {"params": [self.points], "weight_decay": 3 * decay},
            {"params": [self.kinds, self.ranks, self.files, self.terms, self.conversions], "weight_decay": decay},
            {"params": [self.outputs], "weight_decay": decay / 10},
        ]

    def rows(self) -> torch.Tensor:
        """For each input, its row in the plain view and then in the mirrored one."""
        pieces = self.plain + self.kinds + self.ranks + self.files + self.points
        both = torch.cat([pieces, pieces.flip(3)], 4).reshape(-1, 2 * self.lanes)
        return torch.cat([both, self.terms.repeat(1, 2)])

    def output_weights(self) -> torch.Tensor:
        return self.outputs.clamp(-127 / OUTPUT_ONE, 127 / OUTPUT_ONE) * self.is_hidden

    def kept_shares(self) -> torch.Tensor:
        return (2 * self.conversions).exp()

    def lead(self, sums: torch.Tensor, batch: Batch) -> torch.Tensor:
        sums = sums.view(-1, 4 * self.lanes)  # side, view, lane
        heads = self.output_weights()[:, None].expand(2, 2, 2, self.lanes).permute(0, 1, 3, 2).reshape(-1, 2)
        worths = torch.tensor([0.5, 0.5, -0.5, -0.5])[:, None, None] * torch.eye(self.lanes, 2)
        stages = torch.nn.functional.hardtanh(sums, 0, 1).square() @ heads + sums @ worths.reshape(-1, 2)
        lead = torch.lerp(stages[:, 1], stages[:, 0], batch.opening_share)
        shares = torch.cat([self.kept_shares(), torch.tensor([1, 1 / DRAWN_ENDING, 0])])
        leaders = torch.where(lead > 0, batch.conversions[:, 0], batch.conversions[:, 1])
        return lead * shares.index_select(0, leaders) + batch.bonus

    def as_cpp(self) -> str:
        def numbers(weights: torch.Tensor, one: int) -> str:
            return " ".join(f"{number}," for number in (weights * one).round().int().flatten().tolist())

        parts = [
            numbers(self.rows()[:, : self.lanes], ONE),
            numbers(self.output_weights(), OUTPUT_ONE),
            numbers(self.kept_shares(), FULL_CONVERSION),
        ]
        return "".join("{\n" + textwrap.fill(part, 150).replace(" ", "") + "\n},\n" for part in parts)


def squared_error(lead: torch.Tensor, batch: Batch) -> torch.Tensor:
    return (lead.sigmoid() - batch.expectation).square().mean()


def train(model: Model, training: list[Batch], checking: list[Batch], epochs: int, decay: float) -> None:
    optimiser = torch.optim.AdamW(model.parameter_groups(decay))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.004, epochs * len(training), pct_start=0.05)
    for epoch in range(1, epochs + 1):
        total = 0.0
        for index in torch.randperm(len(training)).tolist():
            batch = training[index]
            optimiser.zero_grad()
            rows = model.rows()
            sums = batch.inputs.times(rows).requires_grad_()
            error = squared_error(model.lead(sums, batch), batch)
            error.backward()
            # The same product with the transpose is many times faster than embedding_bag's own gradient.
            rows.backward(batch.transposed.times(sums.grad))
            optimiser.step()
            schedule.step()
            total += error.item()
        with torch.no_grad():
            errors = [squared_error(model.lead(batch.inputs.times(model.rows()), batch), batch) for batch in checking]
        print(f"epoch {epoch}: {total / len(training):.6f}, on other games {np.mean(errors):.6f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--decay", type=float, default=0.2)
    arguments = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(1)
    input_count, lanes, conversion_count = np.fromfile(arguments.folder / "shape", np.int32).tolist()
    model = Model(input_count, lanes, conversion_count)
    train(model, *read_batches(arguments.folder, input_count), arguments.epochs, arguments.decay)
    header = "// Generated by tests/bench/engine/train_network.py; do not edit. The members of Network, in order.\n"
    arguments.output.write_text(header + model.as_cpp())


if __name__ == "__main__":
    main()
