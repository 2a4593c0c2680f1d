"""Which marks belong together as one drawing, and which are dirt."""

import cv2
import numpy as np

from generator.art.masks import Array, as_mask, fine_disc, holes_filled, outlines, parts
from generator.basics.frozen import frozen
from generator.inputs.drawings.frames import FRAME_MM, PITCH_MM, FrameGrid
from generator.inputs.drawings.page_marks import PageMarks

_JOIN_PX = 3
_MOST_CLUSTERS = 300


@frozen(eq=False)
class Cluster:
    """Marks that touch or nearly do, with all that they enclose."""

    rings: tuple[Array, ...]
    hull: Array
    weight: float  # all its darkness, in pixels of solid black
    boldest: float

    @property
    def size(self) -> float:
        return 2 * cv2.minEnclosingCircle(self.hull)[1]

    @property
    def area(self) -> float:
        return cv2.contourArea(self.hull)

    def mask(self, shape: tuple[int, ...]) -> Array:
        mask = np.zeros(shape[:2], np.uint8)
        return cv2.drawContours(mask, self.rings, -1, (1,), cv2.FILLED)

    def gap_to(self, other: "Cluster") -> float:
        if cv2.intersectConvexConvex(self.hull, other.hull)[0] > 0:
            return 0
        return min(
            abs(cv2.pointPolygonTest(one.hull, point, True))
            for one, two in ((self, other), (other, self))
            for point in two.hull[:, 0].tolist()
        )


def whole_drawing(page: PageMarks) -> Cluster | None:
    """Everything on the page but the dirt."""
    clusters = _without_dirt(_clusters(page.marks, page.dark))
    return _joined(clusters) if clusters else None


def each_drawing(page: PageMarks) -> list[Cluster]:
    if page.frames:
        return _by_frame(page, page.frames)
    clusters = _without_dirt(_clusters(page.marks, page.dark))
    if not clusters:
        return []
    clusters = _merged_when_near(clusters)
    largest = max(clusters, key=lambda cluster: cluster.area)
    # A sun, a heart or a name is much smaller than the figure that it goes with.
    figures = [c for c in clusters if c.area > 0.2 * largest.area and c.size > 0.4 * largest.size]
    groups = {figure: [figure] for figure in figures}
    for cluster in clusters:
        if cluster not in groups:
            nearest = min(figures, key=cluster.gap_to)
            if len(figures) == 1 or cluster.gap_to(nearest) < 0.4 * nearest.size:
                groups[nearest].append(cluster)
            elif cluster.area > 0.05 * largest.area:
                groups[cluster] = [cluster]
    return _in_reading_order([_joined(group) for group in groups.values()])


def _clusters(marks: Array, dark: Array) -> list[Cluster]:
    clusters = []
    rings = outlines(cv2.dilate(marks, fine_disc(_JOIN_PX)))
    for ring in sorted(rings, key=cv2.contourArea, reverse=True)[:_MOST_CLUSTERS]:
        x, y, width, height = cv2.boundingRect(ring)
        inside = np.zeros((height, width), np.uint8)
        cv2.drawContours(inside, [ring], 0, (1,), cv2.FILLED, offset=(-x, -y))
        box = np.s_[y : y + height, x : x + width]
        own = dark[box] * (inside & marks[box])
        clusters.append(Cluster((ring,), cv2.convexHull(ring), own.sum() / 255, float(own.max())))
    return clusters


def _joined(clusters: list[Cluster]) -> Cluster:
    return Cluster(
        tuple(ring for cluster in clusters for ring in cluster.rings),
        cv2.convexHull(np.concatenate([cluster.hull for cluster in clusters])),
        sum(cluster.weight for cluster in clusters),
        max(cluster.boldest for cluster in clusters),
    )


def _without_dirt(clusters: list[Cluster]) -> list[Cluster]:
    """The further a mark is from the drawing, the larger and bolder it must be to belong."""
    main = max(clusters, key=lambda cluster: cluster.weight, default=None)
    if main is None or main.weight < 10 or max(cluster.size for cluster in clusters) < 26:
        return []
    kept = [
        cluster
        for cluster in clusters
        if cluster is main
        or (cluster.size > 0.1 * main.size + 12 and cluster.boldest > min(90, 0.6 * main.boldest))
        or cluster.weight > 0.04 * main.weight + 8
    ]
    doubtful = [cluster for cluster in clusters if cluster not in kept]
    for _ in range(3):  # A broken line joins on piece by piece.
        joining = [mark for mark in doubtful if _belongs(mark, kept, main)]
        if not joining:
            break
        kept += joining
        doubtful = [mark for mark in doubtful if mark not in joining]
    return kept


def _belongs(mark: Cluster, kept: list[Cluster], main: Cluster) -> bool:
    length = mark.size - 2 * _JOIN_PX
    middle = cv2.minEnclosingCircle(mark.hull)[0]
    gap = -max(cv2.pointPolygonTest(other.hull, middle, True) for other in kept) - length / 2
    bold = mark.boldest > min(110, 0.6 * main.boldest)
    if not bold and mark.boldest < 0.25 * main.boldest and gap > 0:
        return False
    return length > (4 if bold else 9) and gap < length * (3 if bold else 0.8)


def _merged_when_near(clusters: list[Cluster]) -> list[Cluster]:
    merged: list[Cluster] = []
    for cluster in clusters:
        while near := [other for other in merged if _are_one(cluster, other)]:
            merged = [other for other in merged if other not in near]
            cluster = _joined([cluster, *near])
        merged.append(cluster)
    return merged


def _are_one(one: Cluster, other: Cluster) -> bool:
    (here, radius), (there, other_radius) = (cv2.minEnclosingCircle(c.hull) for c in (one, other))
    reach = 0.05 * min(one.size, other.size)
    if np.hypot(*np.subtract(here, there)) > radius + other_radius + reach:
        return False
    if cv2.intersectConvexConvex(one.hull, other.hull)[0] > 0.3 * min(one.area, other.area):
        return True
    points = [np.concatenate(cluster.rings)[:, 0] @ (1, 1j) for cluster in (one, other)]
    first, second = (each[:: 1 + len(each) // 300] for each in points)
    return bool(np.abs(first[:, None] - second).min() < reach)


def _in_reading_order(drawings: list[Cluster]) -> list[Cluster]:
    boxes = {drawing: cv2.boundingRect(drawing.hull) for drawing in drawings}
    middle = {drawing: top + height / 2 for drawing, (_, top, _, height) in boxes.items()}
    waiting = sorted(drawings, key=middle.__getitem__)
    ordered: list[Cluster] = []
    while waiting:
        _, top, _, height = boxes[waiting[0]]
        row = [d for d in waiting if middle[d] <= top + height or boxes[d][1] <= top + height / 2]
        ordered += sorted(row, key=lambda drawing: boxes[drawing][0])
        waiting = [drawing for drawing in waiting if drawing not in row]
    return ordered


def _by_frame(page: PageMarks, frames: FrameGrid) -> list[Cluster]:
    owner = _owners(page.marks, frames)
    drawings = []
    for number in np.unique(owner[owner > 0]):
        clusters = _without_dirt(_clusters(as_mask(owner == number), page.dark))
        if clusters and (drawing := _joined(clusters)).area > (6 * frames.px_per_mm) ** 2:
            drawings.append(drawing)
    return drawings


def _owners(marks: Array, frames: FrameGrid) -> Array:
    """For each marked pixel, the number of the frame that most of its shape lies in."""
    cells, middles = np.zeros_like(marks), np.zeros_like(marks)
    for mask, side_mm in ((cells, PITCH_MM + 1), (middles, FRAME_MM - 5)):
        for number, corners in enumerate(frames.squares(side_mm), 1):
            cv2.fillConvexPoly(mask, corners.round().astype(np.int32), (number,))
    labels, areas, _ = parts(holes_filled(cv2.dilate(marks, fine_disc(_JOIN_PX))))
    marked = marks > 0
    shapes, cell = labels[marked], cells[marked]
    votes = np.zeros((len(areas), int(middles.max()) + 1))
    np.add.at(votes, (shapes, middles[marked]), 1)
    votes[:, 0] = 0
    winner = votes.argmax(axis=1)
    # Two neighbours that touch are parted along the gap between their frames.
    has_claim = votes > 0.3 * votes.max(axis=1, keepdims=True)
    owner = np.zeros_like(marks)
    owner[marked] = np.where(has_claim[shapes, cell], cell, winner[shapes])
    return owner
