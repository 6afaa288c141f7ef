// A picture as a file that stands alone: with its title, how to read it, and its whole legend.
import { s } from "page/dom.js";
import { legendCodes, marker, markOf } from "page/pictures/colours.js";
import { scaleKey } from "page/pictures/heatmap.js";
import { SOFT, sheet, svgText, textWidth, wrapped } from "page/pictures/text.js";
import { save } from "page/saving.js";

const MARGIN = 20;
const [LONGEST_SIDE, MOST_PIXELS] = [30_000, 60e6]; // of a canvas, in every browser

function composed(picture, { title, reading, colouring, scale }) {
  const [width, height] = ["width", "height"].map((name) => Number(picture.getAttribute(name)));
  const content = [];
  let y = MARGIN;
  const write = (text, size, more = {}) => {
    for (const line of wrapped(text, size, Math.min(width, 1100), more["font-weight"])) {
      y += 1.4 * size;
      content.push(svgText(line, MARGIN, y, size, more));
    }
  };
  const place = (element, own) => {
    content.push(s("g", { transform: `translate(${MARGIN} ${y + 12})` }, element));
    y += own + 12;
  };
  write(title, 18, { "font-weight": 600 });
  write(reading.replace(/ Choose [^.]*\.$/, ""), 12, { fill: SOFT });
  if (scale) place(scaleKey(scale), 34);
  for (const element of picture.querySelectorAll(".on-screen")) element.remove();
  for (const link of picture.querySelectorAll("a")) link.removeAttribute("href");
  place(picture, height);
  if (colouring) {
    write(colouring.name, 12, { fill: SOFT });
    let x = width;
    for (const mark of legendCodes(colouring).map((code) => markOf(colouring, code))) {
      for (const [at, line] of wrapped(mark.title, 12, width - 20).entries()) {
        const room = textWidth(line, 12) + 34;
        if (at || x + room > width) [x, y] = [0, y + 18];
        content.push(!at && marker(mark, MARGIN + x + 5, y - 4, 5), svgText(line, MARGIN + x + 16, y, 12));
        x += room;
      }
    }
  }
  const size = [width + 2 * MARGIN, Math.ceil(y + MARGIN)];
  return { size, svg: sheet(...size, s("rect", { width: size[0], height: size[1], fill: "white" }), content) };
}

export async function savePicture(name, format, picture, about) {
  const { size, svg } = composed(picture, about);
  const source = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  if (format === "svg") return save(`${name}.svg`, source);
  const image = new Image();
  image.src = URL.createObjectURL(source);
  await image.decode();
  const zoom = Math.min(2, LONGEST_SIDE / Math.max(...size), Math.sqrt(MOST_PIXELS / (size[0] * size[1])));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = size.map((side) => Math.round(side * zoom));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  canvas.toBlob((blob) => save(`${name}.png`, blob));
}
