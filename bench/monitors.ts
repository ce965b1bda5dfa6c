// How often a monitor raises a false alarm, and how soon it notices a drop: monitors.ts [DAYS]
import { alertsAfter, falseAlarmDays } from "../src/testing/samples/simulated-monitors.ts";
import { Dice } from "../src/testing/simulation/scenario.ts";

const MOST_FALSE_ALARMS = 0.01;
const TRIALS = 101;
const BEFORE = 2_000;

const [days = 1_000] = process.argv.slice(2).map(Number);
const RATES = [0.02, 0.1, 0.5];

console.log(`Days with an alert, of ${days} on which nothing changed.\n`);
console.log(`| Scored a day | ${RATES.map((rate) => `${rate * 100}% failing`).join(" | ")} |\n|---|---|---|---|`);
for (const tracesPerDay of [20, 200, 2_000]) {
  const alarms = RATES.map((failureRate) => falseAlarmDays({ tracesPerDay, failureRate, dice: new Dice(1) }, days));
  console.log(`| ${tracesPerDay} | ${alarms.join(" | ")} |`);
  if (Math.max(...alarms) >= MOST_FALSE_ALARMS * days) process.exitCode = 1;
}

console.log(`\nAfter ${BEFORE} traces at 500 a day, in ${TRIALS} trials.\n`);
console.log(`| Pass rate | Noticed within ${BEFORE} traces | Median traces until then |\n|---|---|---|`);
for (const [failureRate, newRate] of [
  [0.02, 1],
  [0.1, 0.5],
  [0.1, 0.3],
  [0.02, 0.15],
  [0.1, 0.2],
  [0.1, 0.15],
] as const) {
  const delays = Array.from({ length: TRIALS }, (_, seed) => {
    const [first = Infinity] = alertsAfter({ tracesPerDay: 500, failureRate, dice: new Dice(seed) }, BEFORE, newRate);
    return first;
  }).sort((a, b) => a - b);
  const median = delays[(TRIALS - 1) / 2];
  const change = `${100 - failureRate * 100}% to ${100 - newRate * 100}%`;
  console.log(`| ${change} | ${delays.filter(Number.isFinite).length} | ${Number.isFinite(median) ? median : "–"} |`);
}
