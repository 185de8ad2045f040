// A ball that collects the coins of level.svg. Save the drawing while the game runs, and it starts again in the new one.
import Phaser from 'phaser';
import { addLevel } from 'splinebake/phaser';

import baked from './level.svg?bake=2d';

class Game extends Phaser.Scene {
  create() {
    this.level = addLevel(this, baked);
    const { position, radius } = this.level.markers.find(({ type }) => type === 'spawn');
    this.ball = this.matter.add.gameObject(this.add.circle(position.x, position.y, radius, 0xdc143c), { circleRadius: radius });
    this.keys = this.input.keyboard.createCursorKeys();
    const { x, y, width, height } = this.level.bounds;
    this.cameras.main.setBounds(x, y, width, height).startFollow(this.ball);
  }

  update() {
    const { level, ball, keys } = this;
    ball.setVelocityX(6 * (keys.right.isDown - keys.left.isDown));
    if (keys.up.isDown && level.surfaceUnder(ball)) ball.setVelocityY(-11);
    for (const item of level.touching(ball)) {
      if (level.pickups.includes(item)) level.remove(item);
      if (item.properties.opens) level.setDoor(item.properties.opens, true);
      if (item.name === 'trigger-exit') document.querySelector('output').value = `You made it! Coins left: ${level.pickups.length}`;
    }
  }
}

new Phaser.Game({ scene: Game, backgroundColor: '#9fd3f2', scale: { mode: Phaser.Scale.RESIZE }, physics: { default: 'matter' } });
