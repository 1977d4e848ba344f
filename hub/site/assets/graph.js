// The graph: a neighbourhood of the hub, picked by the filters and drawn as links.
"use strict";

(async () => {
  const SMALL_HUB = 80;
  const MOST_AROUND = 80;
  const FEWEST_AROUND = 24;
  const PIXELS_A_PAGE = 10000;
  const MOST_IN_ALL = 400;

  const byId = (id) => document.getElementById(id);
  const [svg, scene, form, card] = ["graph", "scene", "filters", "chosen"].map(byId);
  const [{ pages }, links] = await Promise.all([hub.loadCatalog(), hub.load("links")]);
  const camera = new Camera(svg, scene, label);
  let nodes = [];
  let edges = [];
  let chosen = null;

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
    const text = hub.fold(filters.get("text")).trim();
    if (text) {
      const hits = pages.filter((page) => passes(page) && hub.fold(page.title).includes(text));
      return { hits, found: spread(busiestFirst(hits), 1, passes), about: "matching, or next to a match" };
    }
    const centre = pageAt(location.hash.slice(1)) ?? pageAt(svg.dataset.start);
    if (reach === Infinity || !centre) {
      return { hits: [], found: busiestFirst(pages.filter(passes)), about: "in the hub", all: true };
    }
    return { hits: [centre], found: spread([centre], reach, passes), about: `around “${centre.title}”` };
  }

  /** Ring by ring. Within one, pages and types take turns, so that the busiest cannot fill it. */
  function spread(starts, reach, passes) {
    const found = new Set(starts);
    const beyond = (page) => {
      const fresh = busiestFirst([...around.get(page)].filter((next) => !found.has(next) && passes(next)));
      return inTurns([...Map.groupBy(fresh, (next) => next.type).values()]);
    };
    for (let ring = starts; reach > 0; reach--) {
      ring = [...new Set(inTurns(ring.map(beyond)))];
      ring.forEach((page) => found.add(page));
    }
    return [...found];
  }

  /** The first of each list, then the second of each, and so on. */
  function inTurns(lists) {
    const turns = [];
    for (const list of lists) list.forEach((item, turn) => (turns[turn] ??= []).push(item));
    return turns.flat();
  }

  // Drawing

  function draw() {
    const { hits, found, about, all } = pick();
    const room = Math.max(FEWEST_AROUND, (svg.clientWidth * svg.clientHeight) / PIXELS_A_PAGE);
    const shown = found.slice(0, all ? MOST_IN_ALL : Math.min(MOST_AROUND, room));
    const nodeOf = new Map(shown.map((page) => [page, { page, isHit: hits.includes(page) }]));
    nodes = [...nodeOf.values()];
    for (const node of nodes) {
      node.near = new Set([...around.get(node.page)].flatMap((page) => nodeOf.get(page) ?? []));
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
    return (edge.element = shape("line", { x1: one.x, y1: one.y, x2: other.x, y2: other.y }));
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
      if (event.key !== " ") return;
      event.preventDefault();
      centreOn(node.page);
      nodes[0].element.focus();
    });
    node.element.addEventListener("dblclick", () => location.assign(href));
    return node.element;
  }

  function drawLabel(node) {
    const letters = [...node.page.title];
    const words = letters.length > 26 ? `${letters.slice(0, 25).join("").trimEnd()}…` : node.page.title;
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
      const width = node.label.textContent.length * 6.2;
      const sides = [1, -1].map((side) => area(node, side * (node.radius + 10), width, 13));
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
      edge.element.setAttribute("class", !chosen ? "" : edge.includes(chosen) ? "lit" : "dim");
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

  /** The address names the centre, so that Back returns to the last one. */
  function centreOn(page) {
    history.pushState(null, "", `#${page.href}`);
    recentre();
  }

  function recentre() {
    form.elements.text.value = "";
    if (form.elements.reach.value === "Infinity") form.elements.reach.value = "2";
    draw();
  }

  function start() {
    const isWhole = pages.length <= SMALL_HUB && !pageAt(location.hash.slice(1));
    form.elements.reach.value = isWhole ? "Infinity" : "2";
    draw();
  }

  svg.addEventListener("click", (event) => {
    // Enter on a page, or a click with a modifier, follows its link.
    if (!event.detail || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!camera.dragged) choose(nodes.find((node) => node.element.contains(event.target)));
  });
  svg.addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
  form.addEventListener("input", draw);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The skip link changes the address too.
  addEventListener("hashchange", () => location.hash === "#main" || (location.hash ? recentre : start)());
  byId("chosen-centre").onclick = () => centreOn(chosen.page);
  byId("zoom-in").onclick = () => camera.zoomBy(1.4);
  byId("zoom-out").onclick = () => camera.zoomBy(1 / 1.4);
  byId("zoom-fit").onclick = () => camera.fit(nodes);

  start();
})();
