// Places the graph's nodes: links pull, nodes push. The same graph always looks the same.
"use strict";

/** Sets `x` and `y` on each node. `aspect` is the width of the room over its height. */
function layOut(nodes, edges, aspect) {
  const STEPS = 260;
  const LINK_LENGTH = 85;
  const REPULSION = 420;
  const GRAVITY = 0.06;
  const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

  nodes.forEach((node, at) => {
    const radius = 30 * Math.sqrt(at);
    const [x, y] = [Math.cos(at * GOLDEN_ANGLE), Math.sin(at * GOLDEN_ANGLE)];
    Object.assign(node, { x: radius * x, y: radius * y, dx: 0, dy: 0 });
  });

  function push(one, other, heat) {
    const x = other.x - one.x;
    const y = other.y - one.y;
    const force = (REPULSION * heat) / Math.max(100, x * x + y * y);
    move(other, x, y, force);
    move(one, x, y, -force);
  }

  // A node with many links is moved less by each, and holds each more loosely.
  function pull([one, other], heat) {
    const x = other.x - one.x;
    const y = other.y - one.y;
    const distance = Math.hypot(x, y) || 1;
    const [links, otherLinks] = [one.near.size, other.near.size];
    const force = (heat * (distance - LINK_LENGTH)) / distance / Math.min(links, otherLinks);
    move(other, x, y, (-force * links) / (links + otherLinks));
    move(one, x, y, (force * otherLinks) / (links + otherLinks));
  }

  function move(node, x, y, force) {
    node.dx += x * force;
    node.dy += y * force;
  }

  for (let step = 0; step < STEPS; step++) {
    const heat = 0.01 ** (step / STEPS);
    for (let at = 0; at < nodes.length; at++) {
      for (let next = at + 1; next < nodes.length; next++) push(nodes[at], nodes[next], heat);
    }
    for (const edge of edges) pull(edge, heat);
    for (const node of nodes) {
      // With no link to hold it, a node would drift far out.
      const gravity = GRAVITY * heat * (node.near.size ? 1 : 1.7);
      move(node, node.x / aspect, node.y * aspect, -gravity);
      node.x += node.dx *= 0.6;
      node.y += node.dy *= 0.6;
    }
  }
}
