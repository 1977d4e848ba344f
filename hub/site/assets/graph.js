// The graph: a neighbourhood of the hub, picked by the filters and drawn as links.
"use strict";

(async () => {
  const MOST_AROUND = 80;
  const MOST_IN_ALL = 400;

  const byId = (id) => document.getElementById(id);
  const [svg, scene, form, card] = ["graph", "scene", "filters", "chosen"].map(byId);
  const [{ pages }, links] = await Promise.all([hub.loadCatalog(), hub.load("links")]);
  const camera = new Camera(svg, scene, label);
  let nodes = [];
  let edges = [];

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

  function spread(starts, reach, passes) {
    const found = new Set(starts);
    for (let ring = starts; reach > 0; reach--) {
      const next = new Set(ring.flatMap((page) => [...around.get(page)]));
      ring = busiestFirst([...next].filter((page) => !found.has(page) && passes(page)));
      ring.forEach((page) => found.add(page));
    }
    return [...found];
  }

  // Drawing

  function draw() {
    const { hits, found, about, all } = pick();
    const shown = found.slice(0, all ? MOST_IN_ALL : MOST_AROUND);
    const nodeOf = new Map(shown.map((page) => [page, { page, isHit: hits.includes(page) }]));
    nodes = [...nodeOf.values()];
    for (const node of nodes) {
      node.near = new Set([...around.get(node.page)].flatMap((page) => nodeOf.get(page) ?? []));
    }
    edges = nodes.flatMap((node) =>
      [...node.near].filter((other) => node.page.href < other.page.href).map((other) => [node, other]));
    layOut(nodes, edges, svg.clientWidth / svg.clientHeight);
    const busiestOnTop = [...nodes].sort((a, b) => a.near.size - b.near.size);
    scene.replaceChildren(...edges.map(drawEdge), ...busiestOnTop.map(drawNode));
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
    node.label = title.length > 26 ? `${title.slice(0, 25).trimEnd()}…` : title;
    const box = { x: -radius, y: -radius, width: 2 * radius, height: 2 * radius };
    node.element = shape(
      "a",
      { href, transform: `translate(${node.x} ${node.y})`, "aria-label": `${title} (${type})` },
      shape(
        "g",
        { class: `node ${layer} ${open ? "" : "closed"}`, "data-type": type },
        shape("rect", { ...box, rx: layer === "wiki" ? radius : 4 }),
        shape("text", { y: 3.5 }, symbol),
      ),
      shape("text", { class: "halo", y: radius + 14 }, node.label),
    );
    node.element.addEventListener("focus", () => {
      if (!node.element.matches(":focus-visible")) return;
      camera.reveal(node);
      choose(node);
    });
    node.element.addEventListener("dblclick", () => location.assign(href));
    return node.element;
  }

  /** Shows each label that has room, those of the most linked pages first. */
  function label() {
    const size = Math.min(1, Math.max(0.7, camera.zoom * 1.5));
    scene.style.setProperty("--unzoom", size / camera.zoom);
    const lit = nodes.filter((node) => !node.element.classList.contains("dim"));
    const area = (node, below, width, height) => {
      const scale = camera.zoom / size;
      return { node, x: node.x * scale, y: node.y * scale + below, width, height };
    };
    const overlap = (a, b) => a.node !== b.node
      && Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
    const marks = lit.map((node) => area(node, 0, 2 * node.radius, 2 * node.radius));
    const labels = new Map();
    for (const node of lit.sort((a, b) => b.isHit - a.isHit || b.near.size - a.near.size)) {
      const wanted = area(node, node.radius + 10, node.label.length * 6.2, 13);
      // A much linked page's label may cover the marks of lesser ones.
      const inTheWay = marks.filter((mark) => node.near.size < 3 * mark.node.near.size + 2);
      const hasRoom = ![...inTheWay, ...labels.values()].some((other) => overlap(wanted, other));
      if (hasRoom || !labels.size) labels.set(node, wanted);
    }
    for (const node of nodes) node.element.classList.toggle("crowded", !labels.has(node));
  }

  function choose(chosen) {
    for (const node of nodes) {
      node.element.classList.toggle("chosen", node === chosen);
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
    byId("chosen-centre").href = `#${href}`;
  }

  // Controls

  function recentre() {
    form.elements.text.value = "";
    if (form.elements.reach.value === "Infinity") form.elements.reach.value = "2";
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
  addEventListener("hashchange", () => pageAt(location.hash.slice(1)) && recentre());
  byId("chosen-centre").onclick = (event) => {
    if (event.target.hash === location.hash) recentre();
  };
  byId("zoom-in").onclick = () => camera.zoomBy(1.4);
  byId("zoom-out").onclick = () => camera.zoomBy(1 / 1.4);
  byId("zoom-fit").onclick = () => camera.fit(nodes);

  if (!location.hash && pages.length <= MOST_AROUND) form.elements.reach.value = "Infinity";
  draw();
})();
