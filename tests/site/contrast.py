"""A script that measures how well a page can be read."""

# The lowest contrast between any text and the colours layered behind it.
LOWEST_CONTRAST = """() => {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const light = (colours) => {
    for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((part) => (part / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : [];
  return Math.min(...[...document.querySelectorAll("body :not(svg *)")]
    .filter((e) => [...e.childNodes].some((child) => child.data?.trim()))
    .map((e) => light(behind(e)) / light([getComputedStyle(e).color]))
    .map((ratio) => Math.max(ratio, 1 / ratio)));
}"""
