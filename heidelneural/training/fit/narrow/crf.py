"""Fit the transitions between neighbouring slots, on the finished slot model's chances."""

import numpy as np
import torch

from heidelneural.cir.grammar import SLOTS
from heidelneural.model.narrow import layout
from heidelneural.training.fit.crf import crf_loss
from heidelneural.training.fit.narrow.batches import Batches
from heidelneural.training.fit.narrow.state import Model
from heidelneural.training.fit.narrow.words import Vocabulary

_STEPS, _RATE = 100, 0.02


def fit(model: Model, batches: Batches, words: Vocabulary) -> None:
    schedule, device = batches.schedule, model.codes.device
    ahead, back = (
        model.crf[name].to(device).requires_grad_() for name in ("crf.ahead", "crf.back")
    )
    optimizer, columns = torch.optim.AdamW([ahead, back], _RATE), model.network.slots.columns
    for step in range(schedule.steps, schedule.steps + min(schedule.steps, _STEPS)):
        batch = batches.draw(step)
        values = batches.data.slots[batch.examples]
        taught = values[:, 0] >= 0
        if not taught.any():
            continue
        tokens = {name: torch.from_numpy(array).to(device) for name, array in batch.tokens.items()}
        places, inputs = layout.slot_inputs(
            batch.spans[taught],
            layout.SIZES[-2],
            model.config["context"],
            batch.tokens["high"],
            batch.tokens["low"],
        )
        inputs |= {
            "types": np.zeros(len(places), np.int64),
            "shown": np.zeros((len(places), len(SLOTS)), np.int64),
        }
        with torch.no_grad():
            rng = np.random.default_rng(step)
            shown, cues = words.with_cues(batch, rng)
            vectors = model.network.words.in_language(
                words.vectors(shown, rng) + cues, tokens.pop("languages")
            )
            del tokens["words"], tokens["tags"]
            states = model.network.extractor(vectors, **tokens)[0][torch.from_numpy(places)]
            chances, _ = model.network.slots(
                states, **{n: torch.from_numpy(a).to(device) for n, a in inputs.items()}
            )
        transitions = ahead[columns][:-1] @ back[columns][1:].transpose(1, 2)
        optimizer.zero_grad()
        loss = crf_loss(
            chances.clamp_min(1e-12).log(), torch.from_numpy(values[taught]).to(device), transitions
        )
        loss.backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    model.crf = {"crf.ahead": ahead.detach(), "crf.back": back.detach()}
