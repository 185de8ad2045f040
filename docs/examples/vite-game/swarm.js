// The rules of the game. A place takes two numbers in an array, x and then y.
export const MINIONS = 3000;
export const MINION_RADIUS = 0.03;
export const PLAYER_RADIUS = 0.3;
const FRAME = 1 / 60;
const PLAYER_SPEED = 6;
/** As the pond's path cost in arena.svg. */
const POND_DRAG = 4;

export class Swarm {
  positions = new Float64Array(2 * MINIONS);
  isWading = new Uint8Array(MINIONS);
  frames = 0;
  #speeds = new Float64Array(MINIONS);
  #crowd;

  /**
   * @param {import('splinebake').World} world
   * @param {[number, number]} spawn
   */
  constructor(world, spawn) {
    this.world = world;
    this.player = spawn;
    this.#crowd = world.crowd();
    // They hatch wherever the shut gate keeps them from the player.
    for (let minion = 0, seed = 0; minion < MINIONS; ++seed) {
      const { position } = world.random(seed, MINION_RADIUS);
      if (!world.steer(position, spawn, MINION_RADIUS).found) this.positions.set(position, 2 * minion++);
    }
  }

  /** @param {{x: number, y: number}} goal Where the player heads. */
  step(goal) {
    const { world, positions, isWading } = this;
    this.#walk(goal);
    world.inZoneAll('pond', positions, 0, isWading);
    for (let minion = 0; minion < MINIONS; ++minion) {
      this.#speeds[minion] = (1.5 + minion / MINIONS) / (isWading[minion] ? POND_DRAG : 1);
    }
    this.#crowd.step(positions, this.player, MINION_RADIUS, this.#speeds, FRAME);
    ++this.frames;
  }

  /** Takes the player along the cheapest way, or as near to the goal as it can get. */
  #walk(goal) {
    const { world } = this;
    const { points = [] } = world.path(this.player, goal, PLAYER_RADIUS, { closest: true });
    let stride = (PLAYER_SPEED * FRAME) / (world.inZone('pond', this.player) ? POND_DRAG : 1);
    for (const [toX, toY] of points) {
      const [x, y] = this.player;
      const distance = Math.hypot(toX - x, toY - y);
      const share = distance > stride ? stride / distance : 1;
      this.player = [x + share * (toX - x), y + share * (toY - y)];
      stride -= distance;
      if (stride <= 0) break;
    }
  }
}
