"""The loss of a linear-chain CRF over the slots."""

import torch
from torch import Tensor


def crf_loss(scores: Tensor, tokens: Tensor, transitions: Tensor) -> Tensor:
    """Sum the negative log likelihoods of token sequences under a linear-chain CRF."""
    places = torch.arange(len(transitions), device=scores.device)
    right = (
        scores.gather(2, tokens[..., None]).sum()
        + transitions[places, tokens[:, :-1], tokens[:, 1:]].sum()
    )
    totals = scores[:, 0]
    for place, steps in enumerate(transitions.exp(), 1):
        top = totals.amax(1, keepdim=True)
        totals = ((totals - top).exp() @ steps).log() + top + scores[:, place]
    return totals.logsumexp(1).sum() - right
