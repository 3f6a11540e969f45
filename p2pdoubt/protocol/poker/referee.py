"""One referee judges my messages, my peers' and a record's, from public data alone.

It knows no round: it hands each message to the class of its kind. It is immutable, so the ledger
keeps one for each head.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self, cast

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto.batch import Batch, first_to_fail
from p2pdoubt.protocol.crypto.group import BadProof
from p2pdoubt.protocol.crypto.shuffle import Shuffler
from p2pdoubt.protocol.poker import deal, doubt, play
from p2pdoubt.protocol.poker.round import Author, Round
from p2pdoubt.protocol.poker.state import PokerState
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.messages import Message, Violation
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.game import Phase

ROUNDS: tuple[type[Round], ...] = (
    deal.CommitRound,
    deal.RevealRound,
    deal.ShuffleRound,
    deal.ProveRound,
    deal.DealRound,
    play.LeadRound,
    play.PlayRound,
    play.SkipRound,
    play.PassRound,
    play.ResignRound,
    doubt.CallRound,
    doubt.ShowRound,
    doubt.HandOverRound,
    doubt.HideRound,
)
DEALING = (Stage.COMMIT, Stage.REVEAL, Stage.SHUFFLE, Stage.PROVE, Stage.DEAL)
_OF_KIND = {each.kind: each for each in ROUNDS}
# A turn has several kinds of round. They have the same author, so the first stands for them all.
_OF_STAGE = {each.stage: each for each in reversed(ROUNDS)}


@dataclass(frozen=True, slots=True)
class Checked:
    """A message that has passed, but for any proofs that wait for the rest of its round."""

    body: Round
    waiting: Batch | None

    @property
    def is_doubt(self) -> bool:
        return self.body == doubt.CallRound(doubts=True)


@dataclass(frozen=True, slots=True)
class Referee(PokerState):
    """The public state of a game, which can judge the next message and step to the next state."""

    @property
    def due(self) -> type[Round]:
        return _OF_STAGE[self.stage]

    @property
    def authors(self) -> tuple[int, ...]:
        return () if self.stage is Stage.OVER else self.due.authors(self)

    @property
    def owes_checks(self) -> bool:
        """Whether a hurried reading of the moves that led here may have let a fault through."""
        return self.stage in (Stage.SHUFFLE, Stage.PROVE)

    def read(
        self, message: Message, own: Shuffler | None, hurried: Collection[int] = ()
    ) -> Checked:
        """Checks one message, and raises Violation if its author has broken the protocol.

        `own` is my secret shuffle, if I made the message a moment ago. `hurried` are my seats, if a
        check that none of them needs yet may wait for a later round.
        """
        author = Author(message.author, message.place.context, own, hurried)
        try:
            body = codec.items(message.body)
            if not body:
                raise Malformed("an empty body")
            name, *values = body
            kind = _OF_KIND.get(codec.text(name))
            if kind is None or not kind.exists(self):
                raise Malformed("an unknown kind")
            kind.check_author(self, author.seat)
            return self._check(kind.unpack(values), author)
        except Malformed:
            raise Violation(author.seat, "sent a malformed message") from None
        except IllegalMove as error:
            rule = str(error).rstrip(".")
            raise Violation(author.seat, f"broke the rules: {rule[0].lower()}{rule[1:]}") from None

    def advance(self, said: Mapping[int, Checked]) -> Self:
        """The state after a complete round. A proof that fails only now raises Violation."""
        kind = type(said[self.authors[0]].body)
        cheat = first_to_fail({seat: each.waiting for seat, each in said.items() if each.waiting})
        if cheat is not None:
            raise Violation(cheat, kind.failure)
        bodies = {seat: each.body for seat, each in said.items()}
        return cast(Self, kind.apply(replace(self, events=()), bodies))._past_empty_rounds()

    def without(self, seats: Collection[int]) -> Self:
        """The state after these seats are removed. The round that was due starts again."""
        if not seats:
            return replace(self, events=())
        game = self.game.remove(seats)
        if self.stage in DEALING:
            # Their part of the lock is gone for good, so the rest deal again with fresh keys.
            stage = Stage.OVER if game.phase is Phase.OVER else Stage.COMMIT
            fresh = type(self)(self.game_id, game, self.resigning)
            return replace(fresh, stage=stage, events=game.events, deal_number=self.deal_number + 1)
        hands = {seat: () if seat in seats else hand for seat, hand in self.hands.items()}
        state = replace(self, events=(), hands=hands).hiding(self.hiders)
        return state.following(game)._past_empty_rounds()

    def _check(self, body: Round, author: Author) -> Checked:
        try:
            body.check(self, author)
            if body.checked_together:
                return Checked(body, author.batch)
            author.batch.check()
        except BadProof:
            raise Violation(author.seat, body.failure) from None
        return Checked(body, None)

    def _past_empty_rounds(self) -> Self:
        """A round with no authors takes effect at once, as when the pile is the picker's own."""
        if self.stage is Stage.OVER or self.authors:
            return self
        return cast(Self, self.due.apply(self, {}))
