"""Re-rankers trade some of a list's accuracy for variety. Importing a family registers its re-rankers."""

from core.reranking import clustering, hybrid, members, multi_objective, walks  # noqa: F401
from core.reranking.group_taste import GroupTaste
from core.reranking.pool import Pool, pool_size
from core.reranking.reranker import RERANKERS, Family, Variety

FEATURED = ("mmr", "xquad", "rp3beta", "portfolio")

__all__ = ["FEATURED", "RERANKERS", "Family", "GroupTaste", "Pool", "Variety", "pool_size"]
