// The deck that the page shows, and small pictures of its parts.

export const { cards, symbols, absence } = JSON.parse(document.getElementById("deck-data").textContent);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const cardPicture = (index) => element("img", { src: cards[index].picture, alt: cards[index].title });
export const symbolPicture = (id) => element("img", { src: symbols[id].picture, alt: symbols[id].name });
