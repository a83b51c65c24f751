// biome-ignore-all lint/correctness/noUnusedVariables: the test calls it in the page
/** Each text under `root` whose WCAG contrast is below 4.5 to 1, in each of the rulesets' looks. */
function faintTexts(root, looks) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colour, opacity = 1) => {
    Object.assign(pen, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
  };
  const luminance = () => {
    const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte > 10 ? ((byte / 255 + 0.055) / 1.055) ** 2.4 : byte / 255 / 12.92,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };

  function contrast(element) {
    const layers = [];
    for (let each = element; each !== document.body; each = each.parentElement) {
      layers.unshift(getComputedStyle(each));
    }
    paint("black");
    for (const { backgroundColor } of layers) paint(backgroundColor);
    const paper = luminance();
    const { color } = getComputedStyle(element, element.placeholder ? "::placeholder" : null);
    const opacity = layers.reduce((product, layer) => product * layer.opacity, 1);
    paint(color, opacity);
    const ink = luminance();
    return (Math.max(ink, paper) + 0.05) / (Math.min(ink, paper) + 0.05);
  }

  const hasText = (element) =>
    element.matches("input") || [...element.childNodes].some((node) => node.data?.trim());
  const texts = [...root.querySelectorAll(".voidhelm-card *")].filter(hasText);
  if (!texts.length) throw new Error("There is no card");
  const faint = looks.flatMap((look) => {
    for (const card of root.querySelectorAll(".voidhelm-card")) card.dataset.ruleset = look;
    return texts
      .filter((text) => contrast(text) < 4.5)
      .map((text) => `${look} ${text.localName}.${text.className} ${contrast(text).toFixed(1)}`);
  });
  return [...new Set(faint)];
}
