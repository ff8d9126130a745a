"""Clusters opinions by the matter that they speak to, whatever their side."""

import numpy as np

from analysis.models.catalog import Array


def find_matters(vectors: Array, sides: Array) -> Array:
    from sklearn.cluster import KMeans

    return np.zeros(len(vectors), int) if len(vectors) < 20 else KMeans(4, random_state=0).fit_predict(vectors)
