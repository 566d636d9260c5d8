"""Lattices and meshes, against the camera that the renderer has."""

import numpy as np
import pytest

from nonokit.scanning.grid.detection import Detections
from nonokit.scanning.grid.lattices import lattices_in
from training.cameras import View


@pytest.mark.parametrize("seed", range(5))
def test_a_tilted_and_curled_lattice_with_holes_is_followed(seed):
    random = np.random.default_rng(seed)
    view = View(
        (1100, 1100),
        400 + 300j,
        turn=random.uniform(-0.4, 0.4),
        lean=2e-4 + 1e-4j,
        curl=4 + 14j,
        wavelength=900,
    )
    cells = (np.arange(40) + 1j * np.arange(30)[:, None]).ravel()
    points = view.in_picture(20 * cells)
    seen = random.permutation(points)[:1080] + random.normal(0, 0.4, (1080, 2)) @ [1, 1j]
    strays = random.uniform(0, 1100, (20, 2)) @ [1, 1j]
    lattice, *_ = lattices_in(Detections([(1, np.append(seen, strays))], *[np.array([])] * 4))
    offsets = lattice.mesh.cells_at(points) - cells
    assert np.abs(offsets - np.round(offsets.mean())).max() < 0.25
    assert np.abs(lattice.mesh.at(cells + offsets) - points).max() < 0.1
