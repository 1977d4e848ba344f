// The graph: a neighbourhood of the hub, picked by the filters and drawn as links.
"use strict";

(async () => {
  const SMALL_HUB = 80;
  const MOST_AROUND = 80;
  const FEWEST_AROUND = 24;
  const PIXELS_A_PAGE = 10000;
  const MOST_IN_ALL = 400;
  const WIDEST_LABEL = 180;

  const byId = (id) => document.getElementById(id);
  const [svg, scene, form, card] = ["graph", "scene", "filters", "chosen"].map(byId);
  const [{ pages }, links] = await Promise.all([hub.loadCatalog(), hub.load("links")]);
  const camera = new Camera(svg, scene, label);
  let nodes = [];
  let edges = [];
  let chosen = null;
  const ruler = hub.make("canvas").getContext("2d");
  ruler.font = `650 11.5px ${getComputedStyle(svg).fontFamily}`;

  const around = new Map(pages.map((page) => [page, new Set()]));
  links.forEach((targets, source) => targets.forEach((target) => {
    around.get(pages[source]).add(pages[target]);
    around.get(pages[target]).add(pages[source]);
  }));
  /** Open pages before closed ones, and then the most linked. */
  const busiestFirst = (some) =>
    [...some].sort((a, b) => b.open - a.open || around.get(b).size - around.get(a).size);
  const pageAt = (href) => pages.find((page) => page.href === href);

  // Which pages to show

  /** What the filters let through, the nearest to the start first, and words for that choice. */
  function pick() {
    const filters = new FormData(form);
    const [types, layers] = ["type", "layer"].map((name) => new Set(filters.getAll(name)));
    const passes = (page) =>
      types.has(page.type) && layers.has(page.layer) && (page.open || filters.has("closed"));
    const reach = Number(filters.get("reach"));
    const words = hub.fold(filters.get("text")).split(/\s+/).filter(Boolean);
    if (words.length) {
      const hasWords = (title) => words.every((word) => title.includes(word));
      const hits = pages.filter((page) => passes(page) && hasWords(hub.fold(page.title)));
      const found = spread(busiestFirst(hits), 1).filter(passes);
      return { passes, hits, found, about: "matching, or next to a match" };
    }
    const centre = pageAt(location.hash.slice(1)) ?? pageAt(svg.dataset.start);
    if (reach === Infinity || !centre) {
      return { passes, hits: [], found: busiestFirst(pages.filter(passes)), about: "in the hub", all: true };
    }
    // The filters come last, so that a path still leads through a hidden page.
    const found = spread([centre], reach).filter((page) => page === centre || passes(page));
    return { passes, hits: [centre], found, about: `around “${centre.title}”` };
  }

  /** Ring by ring. Within one, pages and types take turns, so that the busiest cannot fill it. */
  function spread(starts, reach) {
    const found = new Set(starts);
    const beyond = (page) => {
      const fresh = busiestFirst([...around.get(page)].filter((next) => !found.has(next)));
      return inTurns([...Map.groupBy(fresh, (next) => next.type).values()]);
    };
    for (let ring = starts; reach > 0; reach--) {
      ring = [...new Set(inTurns(ring.map(beyond)))];
      ring.forEach((page) => found.add(page));
    }
    return [...found];
  }

  /** Pairs of shown pages with only hidden ones between them. Each is joined to the first such page. */
  function* throughHidden(shown, isHidden) {
    const passed = new Set();
    for (const start of shown) {
      const reached = new Set([start]);
      for (const page of reached) {
        if (page !== start && !isHidden(page)) {
          yield [start, page];
        } else if (!passed.has(page)) {
          passed.add(page);
          around.get(page).forEach((next) => reached.add(next));
        }
      }
    }
  }

  /** The first of each list, then the second of each, and so on. */
  function inTurns(lists) {
    const turns = [];
    for (const list of lists) list.forEach((item, turn) => (turns[turn] ??= []).push(item));
    return turns.flat();
  }

  // Drawing

  function draw() {
    const { passes, hits, found, about, all } = pick();
    const room = Math.max(FEWEST_AROUND, (svg.clientWidth * svg.clientHeight) / PIXELS_A_PAGE);
    const shown = found.slice(0, all ? MOST_IN_ALL : Math.min(MOST_AROUND, room));
    const nodeOf = new Map(shown.map((page) => [page, { page, isHit: hits.includes(page) }]));
    nodes = [...nodeOf.values()];
    for (const node of nodes) {
      node.near = new Set([...around.get(node.page)].flatMap((page) => nodeOf.get(page) ?? []));
    }
    for (const pair of throughHidden(shown, (page) => !passes(page) && !nodeOf.has(page))) {
      const [one, other] = pair.map((page) => nodeOf.get(page));
      if (!other) continue;
      one.near.add(other);
      other.near.add(one);
    }
    edges = nodes.flatMap((node) =>
      [...node.near].filter((other) => node.page.href < other.page.href).map((other) => [node, other]));
    layOut(nodes, edges, svg.clientWidth / svg.clientHeight);
    scene.replaceChildren(...edges.map(drawEdge), ...nodes.map(drawNode), ...nodes.map(drawLabel));
    const share = shown.length < found.length ? `${shown.length} of ` : "";
    const total = `${found.length.toLocaleString("en")} page${found.length === 1 ? "" : "s"}`;
    byId("graph-count").textContent = `${share}${total} ${about}`;
    camera.fit(nodes);
    choose(null);
  }

  function shape(tag, attributes, ...children) {
    const element = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  function drawEdge(edge) {
    const [one, other] = edge;
    edge.element = shape("line", { x1: one.x, y1: one.y, x2: other.x, y2: other.y });
    edge.element.classList.toggle("indirect", !around.get(one.page).has(other.page));
    return edge.element;
  }

  function drawNode(node) {
    const { title, href, type, layer, symbol, open } = node.page;
    const radius = (node.radius = node.isHit ? 18 : Math.min(16, 9 + Math.sqrt(node.near.size) * 1.4));
    const box = { x: -radius, y: -radius, width: 2 * radius, height: 2 * radius };
    node.element = shape(
      "a",
      { href, transform: `translate(${node.x} ${node.y})`, "aria-label": `${title} (${type})` },
      shape("title", {}, title),
      shape(
        "g",
        { class: `node ${layer} ${open ? "" : "closed"}`, "data-type": type },
        shape("rect", { ...box, rx: layer === "wiki" ? radius : 4 }),
        shape("text", { y: 3.5, "aria-hidden": true }, symbol),
      ),
    );
    node.element.addEventListener("focus", () => {
      if (!node.element.matches(":focus-visible")) return;
      camera.reveal(node);
      choose(node);
    });
    node.element.addEventListener("keydown", (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      // Left to itself, Firefox reports Enter on a link in SVG as a click of the mouse.
      if (event.key === "Enter") return location.assign(href);
      centreOn(node.page);
      nodes[0].element.focus();
    });
    node.element.addEventListener("dblclick", () => location.assign(href));
    return node.element;
  }

  function drawLabel(node) {
    const letters = [...node.page.title];
    let words = node.page.title;
    for (let kept = 40; (node.width = ruler.measureText(words).width) > WIDEST_LABEL; kept--) {
      words = `${letters.slice(0, Math.min(kept, letters.length - 1)).join("").trimEnd()}…`;
    }
    const place = { transform: `translate(${node.x} ${node.y})`, "aria-hidden": true };
    return (node.label = shape("g", place, shape("text", { class: "halo" }, words)));
  }

  /** Puts each label under its mark or over it, if there is room. The nearest pages choose first. */
  function label() {
    const size = Math.min(1, Math.max(0.7, camera.zoom * 1.5));
    scene.style.setProperty("--unzoom", size / camera.zoom);
    const area = (node, below, width, height) => {
      const scale = camera.zoom / size;
      return { node, below, x: node.x * scale, y: node.y * scale + below, width, height };
    };
    const overlap = (a, b) => a.node !== b.node
      && Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
    const lit = chosen ? [chosen, ...chosen.near] : nodes;
    const marks = lit.map((node) => area(node, 0, 2 * node.radius, 2 * node.radius));
    const labels = new Map();
    for (const node of lit) {
      const sides = [1, -1].map((side) => area(node, side * (node.radius + 10), node.width + 4, 17));
      const clearOf = (some) =>
        sides.find((side) => ![...some, ...labels.values()].some((other) => overlap(side, other)));
      // At need, a much linked page's label may cover the marks of lesser ones.
      const peers = () => marks.filter((mark) => node.near.size < 3 * mark.node.near.size + 2);
      const place = clearOf(marks) ?? clearOf(labels.size ? peers() : []);
      if (place) labels.set(node, place);
    }
    for (const node of nodes) {
      node.label.classList.toggle("crowded", !labels.has(node));
      node.label.firstChild.setAttribute("y", (labels.get(node)?.below ?? 0) + 4);
    }
  }

  function choose(one) {
    chosen = one;
    for (const node of nodes) {
      for (const part of [node.element, node.label]) part.classList.toggle("chosen", node === chosen);
      node.element.classList.toggle("dim", !!chosen && node !== chosen && !chosen.near.has(node));
    }
    for (const edge of edges) {
      edge.element.classList.toggle("lit", edge.includes(chosen));
      edge.element.classList.toggle("dim", !!chosen && !edge.includes(chosen));
    }
    label();
    card.hidden = !chosen;
    if (!chosen) return;
    const { title, href, type, status, excerpt } = chosen.page;
    [`${type} · ${status}`, title, excerpt].forEach((text, at) => (card.children[at].textContent = text));
    byId("chosen-open").href = href;
    card.classList.toggle("raised", camera.y + chosen.y * camera.zoom > svg.clientHeight / 2);
  }

  // Controls

  /** The address names the centre, and its entry in the history keeps the filters, for Back. */
  function centreOn(page) {
    history.pushState(null, "", `#${page.href}`);
    arrive();
  }

  function arrive() {
    const { reach, text } = form.elements;
    if (history.state) {
      const saved = new URLSearchParams(history.state);
      for (const field of form.querySelectorAll("[name]")) {
        if (field.type === "checkbox") field.checked = saved.has(field.name, field.value);
        else field.value = saved.get(field.name);
      }
    } else {
      text.value = "";
      if (pages.length <= SMALL_HUB && !pageAt(location.hash.slice(1))) reach.value = "Infinity";
      else if (reach.value === "Infinity") reach.value = "2";
    }
    update();
  }

  function update() {
    history.replaceState(`${new URLSearchParams(new FormData(form))}`, "");
    draw();
  }

  svg.addEventListener("click", (event) => {
    // A screen reader's click, or one with a modifier, follows the link.
    if (!event.detail || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!camera.dragged) choose(nodes.find((node) => node.element.contains(event.target)));
  });
  svg.addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The skip link changes the address too.
  addEventListener("hashchange", () => location.hash === "#main" || arrive());
  byId("chosen-centre").onclick = () => centreOn(chosen.page);
  byId("zoom-in").onclick = () => camera.zoomBy(1.4);
  byId("zoom-out").onclick = () => camera.zoomBy(1 / 1.4);
  byId("zoom-fit").onclick = () => camera.fit(nodes);

  arrive();
})();
