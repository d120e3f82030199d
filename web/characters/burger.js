// Every layer reaches the circle, and sags in the middle as if seen from a little above, so that
// the burger is round and yet a stack.
import { CREAM, mascot } from "./mascot.js";
import { line, shape } from "./pen.js";

const BUN = "#f9b750";
const CRUST = "#e8933a";

export const drawBurger = mascot(-38, () => {
  // Heel, patty, cheese, tomato, lettuce and crown.
  shape(BUN, "M-78 40C-82 74-46 96 0 96S82 74 78 40Z", CRUST, "M-86 46Q-60 86-6 86T78 40V99H-86");
  shape(
    "#9c5430",
    "M-84 14Q-97 20-92 34T-76 49Q-40 68 0 68T76 49Q87 47 92 34T84 14Z",
    "#773a20",
    "M-99 26Q0 86 99 22V99H-99",
  );
  shape("#ffd42e", "M-94 10-68 42Q-40 28 23 58 46 36 76 32L94 10Z");
  shape("#f4492f", "M-88-4C-100 0-100 15-86 19Q0 44 86 19C100 15 100 0 88-4Z");
  shape(
    "#80d040",
    "M-90-22c-14 14-10 28 8 26q8 17 26 8 12 15 28 6 14 12 28 2 14 10 28-2 16 9 28-6 18 9 26-8c18 2 22-12 8-26Z",
  );
  shape(
    BUN,
    "M-94-28A98 98 0 0 1 94-28Q97-12 80-7C40 8-40 8-80-7Q-97-12-94-28Z",
    CRUST,
    "M-99-30Q-70-2-10-3C50-4 84-14 83-34Q76-80 20-99H99V9H-99",
  );
  line(CREAM, 8, "M-75-46Q-67-62-52-73");
  line("#fff6dc", 6, "M-32-79l5-3M-3-86h6M27-81l5 3M-17-67l5-2M12-69l5 2M47-67l4 4");
});
