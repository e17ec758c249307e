export const plants = [
  {
    id: "rubber-plant",
    name: "Rubber plant",
    price: 28,
    blurb: "Glossy, upright and hard to upset.",
    care: "Bright shade. Water when the top of the soil is dry, and dust the leaves now and then.",
    size: "About 60 cm tall, in a 17 cm pot.",
    traits: ["easy"],
    look: { leaves: 5, fan: 120, length: 82, width: 30, green: "#2f6b4a", pot: "#c8734f", wall: "#f3e4d3" },
  },
  {
    id: "snake-plant",
    name: "Snake plant",
    price: 19,
    blurb: "Happy in a dim hall, watered monthly.",
    care: "Any light. Water once a month, and less in winter.",
    size: "About 45 cm tall, in a 14 cm pot.",
    traits: ["easy", "shade"],
    look: { leaves: 7, fan: 56, length: 104, width: 13, green: "#4d7c3a", pot: "#39424e", wall: "#e3ebdc" },
  },
  {
    id: "boston-fern",
    name: "Boston fern",
    price: 16,
    blurb: "A green fountain for the bath.",
    care: "Shade and damp air. Never let it dry out.",
    size: "About 35 cm tall, in a 14 cm pot.",
    traits: ["shade", "pets"],
    look: { leaves: 13, fan: 190, length: 78, width: 11, green: "#5a9a4b", pot: "#f7f3ea", wall: "#d9e7ea" },
  },
  {
    id: "prayer-plant",
    name: "Prayer plant",
    price: 22,
    blurb: "Folds its painted leaves at dusk.",
    care: "Shade and soft water. Keep it away from radiators.",
    size: "About 30 cm tall, in a 12 cm pot.",
    traits: ["shade", "pets"],
    look: { leaves: 7, fan: 160, length: 68, width: 26, green: "#3c7d68", pot: "#d9a441", wall: "#f1dfe0" },
  },
  {
    id: "aloe",
    name: "Aloe",
    price: 12,
    blurb: "Wants a sunny sill and little else.",
    care: "Full sun. Soak it, then let it dry out completely.",
    size: "About 25 cm tall, in a 12 cm pot.",
    traits: ["easy"],
    look: { leaves: 9, fan: 130, length: 66, width: 14, green: "#5f9c86", pot: "#b5573a", wall: "#f6edcf" },
  },
  {
    id: "parlour-palm",
    name: "Parlour palm",
    price: 34,
    blurb: "Slow, graceful and safe round cats.",
    care: "Bright shade. Water weekly in summer.",
    size: "About 80 cm tall, in a 19 cm pot.",
    traits: ["easy", "shade", "pets"],
    look: { leaves: 11, fan: 124, length: 102, width: 9, green: "#2e7d43", pot: "#7f93b8", wall: "#e6e3f0" },
  },
];

export function picture({ look: { leaves, fan, length, width, green, pot, wall } }) {
  const blades = Array.from({ length: leaves }, (_, index) => {
    const tip = -length * (index % 2 ? 0.84 : 1);
    return `<path transform="translate(120 122) rotate(${fan * (index / (leaves - 1) - 0.5)})" fill="${green}"
      opacity="${index % 2 ? 0.72 : 1}" d="M0 0Q${width} ${tip * 0.65} 0 ${tip}Q${-width} ${tip * 0.65} 0 0"/>`;
  });
  return `<svg class="picture" viewBox="0 0 240 180" aria-hidden="true" style="background: ${wall}">
    <ellipse cx="120" cy="167" rx="38" ry="4" opacity=".12"/>${blades.join("")}
    <path d="M92 118h56v10h-4l-5 39h-38l-5-39h-4z" fill="${pot}"/><path d="M96 128h48v3H96z" opacity=".14"/>
  </svg>`;
}
