// Swaps an explorer's image for the frame that the build drew for the sliders' values.
for (const explorer of document.querySelectorAll(".explorer")) {
  const sliders = [...explorer.querySelectorAll("input")];
  const image = explorer.querySelector("img");
  const status = explorer.querySelector("[role=status]");
  const summaries = JSON.parse(explorer.querySelector("script").textContent);
  const frames = new Map();
  let moves = 0;
  let shown = 0;

  const position = () => sliders.map((slider) => slider.valueAsNumber);
  const numberOf = (at) => at.reduce((sum, index, i) => sum * (+sliders[i].max + 1) + index, 0);

  const load = (number) => {
    if (!frames.has(number)) {
      const frame = new Image();
      frame.src = `${explorer.dataset.frames}${number}.svg`;
      const ready = frame.decode().then(() => frame);
      ready.catch(() => frames.delete(number)); // so that the next move tries again
      frames.set(number, ready);
    }
    return frames.get(number);
  };

  const loadNeighbours = () => {
    const at = position();
    sliders.forEach((slider, i) => {
      for (const index of [at[i] - 1, at[i] + 1]) {
        if (index >= 0 && index <= slider.max) load(numberOf(at.with(i, index)));
      }
    });
  };

  const move = async () => {
    for (const slider of sliders) {
      const text = JSON.parse(slider.dataset.texts)[slider.value];
      slider.ariaValueText = slider.nextElementSibling.textContent = text;
    }
    const [thisMove, number] = [++moves, numberOf(position())];
    const frame = await load(number).catch(() => null);
    if (thisMove < shown) return; // a later frame got here first
    shown = thisMove;
    if (frame) {
      image.src = frame.src;
      image.alt = status.textContent = summaries[number];
      if (thisMove === moves) loadNeighbours();
    } else {
      status.textContent = "That figure did not load. Move a slider to try again.";
    }
  };

  explorer.addEventListener("input", move);
  // A reader on a slow connection may have moved a slider before this script arrived.
  if (sliders.some((slider) => slider.value !== slider.defaultValue)) move();
  new IntersectionObserver((entries) => entries.at(-1).isIntersecting && loadNeighbours(), {
    rootMargin: "600px",
  }).observe(explorer);
}
