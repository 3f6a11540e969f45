"""One Schnorr proof of knowledge for any set of linear equations between points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.batch import Batch, Shortcuts, Term, evaluate
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.group import Point, Scalar, encode_scalar
from p2pdoubt.protocol.crypto.transcript import ProofReader, ProofWriter, Transcript


@dataclass(frozen=True)
class Equation:
    """An equation between points, in the secret scalars w.

    sum(c * P for c, P in known) == sum(w[j] * c * P for j, c, P in unknown)
    """

    known: Sequence[Term]
    unknown: Sequence[tuple[int, Scalar, Point]]

    def with_values(self, values: Sequence[Scalar]) -> list[Term]:
        return [(values[j] * c, point) for j, c, point in self.unknown]


Commit = Callable[[Sequence[Equation], Sequence[Scalar]], list[Point]]


def right_sides(
    equations: Sequence[Equation], values: Sequence[Scalar], shortcuts: Shortcuts | None = None
) -> list[Point]:
    return [evaluate(equation.with_values(values), shortcuts) for equation in equations]


def prove(
    writer: ProofWriter,
    equations: Sequence[Equation],
    witness: Sequence[Scalar],
    entropy: Entropy,
    commit: Commit = right_sides,
) -> None:
    """Writes a proof that I know `witness`, the scalars that solve these equations.

    `commit` may be a quicker way to the same points as `right_sides`.
    """
    _absorb(writer, equations)
    masks = draw.scalars(entropy, len(witness))
    writer.write_points(commit(equations, masks))
    e = writer.challenge("linear")
    writer.write_scalars(mask + e * w for mask, w in zip(masks, witness, strict=True))


def verify(reader: ProofReader, equations: Sequence[Equation], batch: Batch) -> None:
    """Reads the proof to its end, and adds its checks to `batch`, which must then hold."""
    _absorb(reader, equations)
    unknowns = 1 + max(j for equation in equations for j, _, _ in equation.unknown)
    commitments = reader.read_points(len(equations))
    e = reader.challenge("linear")
    responses = reader.read_scalars(unknowns)
    reader.finish()
    for equation, commitment in zip(equations, commitments, strict=True):
        known = [(-e * c, point) for c, point in equation.known]
        batch.require_zero([*equation.with_values(responses), (-1, commitment), *known])


def _absorb(transcript: Transcript, equations: Sequence[Equation]) -> None:
    for equation in equations:
        known = [encode_scalar(c) + point for c, point in equation.known]
        unknown = [j.to_bytes(4, "big") + encode_scalar(c) + p for j, c, p in equation.unknown]
        transcript.absorb("known", b"".join(known))
        transcript.absorb("unknown", b"".join(unknown))
