// Maps to start from, made from fixed noise so that they are the same on every visit.

/**
 * @typedef {object} Sample
 * @property {string} title
 * @property {string} settings As in the page's address.
 * @property {() => object} upload
 * @property {() => object[]} [edits] Each makes a version of its history.
 */

/**
 * A number in [0, 1) that depends only on the cell.
 * @param {number} x
 * @param {number} y
 */
function hash(x, y) {
  let bits = Math.imul(x, 374761393) + Math.imul(y, 668265263);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Smooth hills in [0, 1), about `span` cells across.
 * @param {number} x
 * @param {number} y
 * @param {number} span
 */
function hills(x, y, span) {
  const [column, row] = [Math.floor(x / span), Math.floor(y / span)];
  /** @type {(from: number, to: number, t: number) => number} */
  const ease = (from, to, t) => from + (to - from) * t * t * (3 - 2 * t);
  const along = (/** @type {number} */ r) =>
    ease(hash(column, r), hash(column + 1, r), x / span - column);
  return ease(along(row), along(row + 1), y / span - row);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => string} symbolAt
 */
function draw(width, height, symbolAt) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => symbolAt(x, y)).join(""),
  );
}

/**
 * Rooms with a door in most walls.
 * @param {number} x
 * @param {number} y
 */
function ruins(x, y) {
  const [column, row] = [Math.floor(x / 12), Math.floor(y / 12)];
  const isDoor = (/** @type {number} */ offset, /** @type {number} */ luck) =>
    luck < 0.72 && Math.abs(offset - 2.5 - Math.floor(luck * 11)) < 1;
  if (x % 12 === 0) return x > 0 && x < 84 && isDoor(y % 12, hash(column, row + 7)) ? "." : "#";
  if (y % 12 === 0) return y > 0 && y < 60 && isDoor(x % 12, hash(column + 31, row)) ? "." : "#";
  return hills(x, y, 3) > 0.84 ? "#" : ".";
}

/**
 * A road, and a river with a bridge, through woods and crags.
 * @param {number} x
 * @param {number} y
 */
function valley(x, y) {
  if (Math.abs(y - 14 - 7 * Math.sin(x / 11)) < 1.2) return "R";
  if (Math.abs(x - 44 - 6 * Math.sin(y / 7)) < 2.5) return "W";
  const height = hills(x + 40, y, 7);
  return height > 0.8 ? "#" : height > 0.58 ? "F" : ".";
}

/**
 * Each room opens up or left, which joins them all with no loop.
 * @param {number} x
 * @param {number} y
 */
function maze(x, y) {
  if (x === 0 || y === 0 || x === 60 || y === 40 || (x % 2 === 0 && y % 2 === 0)) return "#";
  const opensLeft = (/** @type {number} */ roomX, /** @type {number} */ roomY) =>
    roomY === 1 || (roomX > 1 && hash(roomX, roomY) < 0.5);
  if (x % 2 === 0) return opensLeft(x + 1, y) ? "." : "#";
  if (y % 2 === 0) return opensLeft(x, y + 1) ? "#" : ".";
  return ".";
}

/** @param {number} x @param {number} y */
function lane(x, y) {
  if (x === 0 || y === 0 || x === 26 || y === 16) return "#";
  return (x === 9 && y < 13) || (x === 17 && y > 2) ? "#" : ".";
}

/** @param {number} x @param {number} y */
function highlands(x, y) {
  return 0.65 * hills(x, y, 56) + 0.35 * hills(x, y, 13) > 0.6 ? "#" : ".";
}

/** @param {number} x @param {number} y */
function islands(x, y) {
  const height = hills(x + 9, y + 3, 5);
  return height > 0.78 ? "#" : height > 0.6 ? "F" : height < 0.22 ? "W" : ".";
}

/**
 * Thin walls from a cell onwards, on the cells' left or upper sides, but for a door.
 * @param {number[]} first
 * @param {"left" | "upper"} side
 * @param {number} length
 * @param {number} door
 */
function thinWall([x, y, floor], side, length, door, one_way = false) {
  const [dx, dy] = side === "left" ? [0, 1] : [1, 0];
  return Array.from({ length }, (_, i) => [x + i * dx, y + i * dy])
    .filter((_, i) => i !== door)
    .map(([x, y]) => ({
      between: [
        [x, y, floor],
        [x - dy, y - dx, floor],
      ],
      one_way,
    }));
}

function castle() {
  const storey = (/** @type {(x: number, y: number) => boolean} */ isSolid) => ({
    rows: draw(15, 17, (x, y) => (x % 14 === 0 || y % 16 === 0 || isSolid(x, y) ? "#" : ".")),
  });
  return {
    diagonal: "no_corners",
    floors: [storey((x) => x === 7), storey((x, y) => Math.abs(x - 7) < 2 && Math.abs(y - 8) < 3)],
    links: [
      { id: "west stairs", from: [2, 2, 0], to: [2, 2, 1], cost: 2 },
      { id: "east stairs", from: [12, 2, 0], to: [12, 2, 1], cost: 2 },
      { id: "trapdoor", from: [12, 14, 1], to: [9, 14, 0], one_way: true },
    ],
    barriers: [
      ...thinWall([1, 6, 0], "upper", 6, 4),
      ...thinWall([1, 11, 0], "upper", 6, 0),
      ...thinWall([8, 8, 0], "upper", 6, -1, true),
      ...thinWall([7, 1, 1], "left", 5, -1),
      ...thinWall([7, 11, 1], "left", 5, 3),
    ],
  };
}

/** @param {number} x @param {number} y */
const boulders = (x, y) => (hills(x + 5, y + 11, 2.5) > 0.8 ? "#" : ".");

/** @param {number} x @param {number} y */
const gates = (x, y) => (Math.abs(x - 20) < 2 && Math.abs((y % 8) - 4) > 1 ? "#" : ".");

/** Three walls go up, a stretch at a time, and then the middle one is breached. */
function siege() {
  const stretches = [9, 19, 29].flatMap((x, wall) =>
    [0, 1, 2, 3, 4].map((i) => [x, wall === 1 ? 4 * i : 20 - 4 * i, 1, 4]),
  );
  const built = stretches.map((rect) => ({ edits: [{ rect, to: "wall" }] }));
  return [...built, { edits: [{ rect: [19, 6, 1, 2], to: 3 }] }];
}

const COSTS = { R: 0.5, F: 3, W: 9 };
const diagonal = "no_corners";

/** @type {Record<string, Sample>} */
export const SAMPLES = {
  ruins: {
    title: "Ruins",
    settings: "start=7,43&goal=78,6",
    upload: () => ({ rows: draw(85, 61, ruins), diagonal }),
  },
  valley: {
    title: "Valley, with costs",
    settings: "start=6,44&goal=78,46",
    upload: () => ({ rows: draw(85, 56, valley), diagonal, legend: COSTS }),
  },
  maze: {
    title: "Maze",
    settings: "start=1,39&goal=59,39",
    upload: () => ({ rows: draw(61, 41, maze) }),
  },
  lane: {
    title: "Tower-defence lane",
    settings: "start=2,8&goal=24,8",
    upload: () => ({ rows: draw(27, 17, lane) }),
  },
  hexes: {
    title: "Hexes that wrap round",
    settings: "start=5,9&goal=27,14",
    upload: () => ({ rows: draw(32, 24, islands), layout: "hex-odd-r", wrap: "x", legend: COSTS }),
  },
  castle: {
    title: "Floors, links and thin walls",
    settings: "start=5,14,0&goal=12,11,0",
    upload: castle,
  },
  ambush: {
    title: "Zones and attack range",
    settings:
      "mode=route&start=3,26&goal=42,6&prefer=straight&range=7&sight=true&zone=17,19,6,5&zone=29,9,5,5",
    upload: () => ({ rows: draw(48, 32, boulders), diagonal }),
  },
  lookout: {
    title: "Field of view",
    settings: "mode=sight&start=23,16&goal=32,11",
    upload: () => ({ rows: draw(48, 32, boulders), diagonal }),
  },
  crossing: {
    title: "A crowd at three gates",
    settings: "mode=crowd&start=6,12&goal=34,12",
    upload: () => ({ rows: draw(41, 25, gates) }),
  },
  siege: {
    title: "A siege, with its history",
    settings: "mode=route&start=2,18&goal=36,18",
    upload: () => ({ width: 39, height: 24, diagonal }),
    edits: siege,
  },
  highlands: {
    title: "Highlands, 1024 × 1024",
    settings: "start=60,960&goal=960,60",
    upload: () => ({ rows: draw(1024, 1024, highlands), diagonal }),
  },
};

export const sampleName = (/** @type {string} */ key) => `sample-${key}`;

/**
 * The key of the sample that has this name, or "".
 * @param {string} name
 */
export const sampleKeyOf = (name) =>
  Object.keys(SAMPLES).find((key) => sampleName(key) === name) ?? "";
