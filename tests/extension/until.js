import { setTimeout as delay } from "node:timers/promises";

/** Resolves to the first result of `attempt` that does not throw. At last, its error is passed on. */
export async function until(attempt, seconds = 20) {
  const deadline = Date.now() + 1000 * seconds;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await delay(25);
    }
  }
}
