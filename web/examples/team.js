// The avatars are the page's own links. Bunce moves them, and the style sheet draws the bowl.

/** The world keeps this size, and is scaled to fit its box. */
const [WIDTH, HEIGHT] = [640, 600];
/** The bowl's lips meet the side walls, so whatever is thrown comes back into it. */
const BOWL = { x: WIDTH / 2, y: HEIGHT - WIDTH / 2, radius: WIDTH / 2, from: 0, to: Math.PI };

async function start() {
  const stage = await Bunce.mountElements(".avatar", {
    target: "#bowl",
    width: WIDTH,
    height: HEIGHT,
    gravity: 1800,
    restitution: 0.35,
    friction: 0.4,
    drop: true,
    label: "The team",
  });
  stage.world.addRing(BOWL);

  document.querySelector("#toss")?.addEventListener("click", () => {
    for (const body of stage.bodies) body.throw(900 * (Math.random() - 0.5), -1100);
  });
}

start();
