// The rules of the game. A place takes two numbers in an array, x and then y.
export const MINIONS = 10000;
export const MINION_RADIUS = 0.03;
export const PLAYER_RADIUS = 0.3;
const PLAYER_SPEED = 0.12;

export class Swarm {
  positions = new Float64Array(2 * MINIONS);
  steps = new Float64Array(2 * MINIONS);
  isTagged = new Uint8Array(MINIONS);
  score = 0;
  frames = 0;
  #targets = new Float64Array(2 * MINIONS);
  #moved = { position: this.positions, velocity: this.steps };

  /**
   * @param {import('splinebake').World} world
   * @param {[number, number]} spawn
   */
  constructor(world, spawn) {
    this.world = world;
    this.player = spawn;
    for (let minion = 0; minion < MINIONS; ++minion) {
      // Most stroll, but a few cross many times the thin wall's width in one frame.
      const speed = 0.01 + 0.5 * Math.random() ** 20;
      const heading = 2 * Math.PI * Math.random();
      this.positions.set([16 * Math.random(), -10 * Math.random()], 2 * minion);
      this.steps.set([speed * Math.cos(heading), speed * Math.sin(heading)], 2 * minion);
    }
    world.rescueAll(this.positions, MINION_RADIUS, { position: this.positions });
  }

  /** @param {{x: number, y: number}} goal Where the player heads. */
  step(goal) {
    const [x, y] = this.player;
    const share = Math.min(1, PLAYER_SPEED / Math.hypot(goal.x - x, goal.y - y));
    // With a restitution of 0, the player slides along walls.
    this.player = this.world.move([x, y], [x + share * (goal.x - x), y + share * (goal.y - y)], PLAYER_RADIUS, 0).position;

    const { positions, steps, isTagged } = this;
    for (let at = 0; at < positions.length; ++at) this.#targets[at] = positions[at] + steps[at];
    this.world.moveAll(positions, this.#targets, MINION_RADIUS, 1, this.#moved);

    for (let minion = 0; minion < MINIONS; ++minion) {
      if (isTagged[minion] || Math.hypot(positions[2 * minion] - x, positions[2 * minion + 1] - y) > PLAYER_RADIUS) continue;
      isTagged[minion] = 1;
      ++this.score;
    }
    ++this.frames;
  }
}
