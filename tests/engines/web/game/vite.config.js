// `vite build --mode oldest` builds the game with the oldest engines that the helper supports.

export default ({ mode }) => ({
  resolve: { alias: mode === "oldest" ? { phaser: "phaser-oldest", "pixi.js": "pixi-oldest" } : {} },
});
