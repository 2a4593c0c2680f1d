// Which symbol a tap means. Points are [x, y].

export function outlineOf(face, placed) {
  const radians = (placed.angle_deg * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)].map((part) => (part * placed.diameter_mm) / 2);
  return face.outline.map(([x, y]) => [placed.x_mm + x * cos - y * sin, placed.y_mm + x * sin + y * cos]);
}

// 0 anywhere inside the outline.
function distance([x, y], outline) {
  let [nearest, inside] = [Infinity, false];
  outline.forEach(([ax, ay], index) => {
    const [bx, by] = outline[(index + 1) % outline.length];
    const [dx, dy] = [bx - ax, by - ay];
    if (ay > y !== by > y && x < ax + ((y - ay) * dx) / dy) inside = !inside;
    const along = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1)));
    nearest = Math.min(nearest, Math.hypot(x - ax - along * dx, y - ay - along * dy));
  });
  return inside ? 0 : nearest;
}

// The nearest of `outlines` (a Map by id) that is within reach, or null for a tap on bare card.
export function aimedAt(point, outlines, reach) {
  let chosen = null;
  for (const [id, outline] of outlines) {
    const away = distance(point, outline);
    if (away <= reach) [chosen, reach] = [id, away];
  }
  return chosen;
}
