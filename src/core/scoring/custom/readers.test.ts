import { expect, test } from "vitest";
import { readLabel } from "./read-label.ts";
import { readRating } from "./read-rating.ts";

const LABELS = { correct: 1, incorrect: 0 };

test.each([
  "The answer fails to be correct.",
  "The answer is anything but correct.",
  "It would be a stretch to call this correct.",
  "The answer is partially correct.",
  "The correct answer is Paris.",
  "Correct answer: Paris",
  "I doubt that the answer is correct.",
  "The answer is correct in form and wrong in fact.",
  "The answer is correct. However, the total is wrong.",
  "The answer is correct. The sum is not correct.",
  'The response claims "The answer is correct."',
  "Is it correct?",
  "Correct?",
  "Correct, but only in part.",
  "Correct: not at all, sadly",
  "Correct: the answer is wrong",
  "**Correct** - it doesn't match the reference",
  "Correct: Paris is the capital, and it says Lyon",
  "Correct: die Antwort ist falsch",
  "Correct because the answer is wrong",
  "Correct. The answer is wrong.",
  "Correct\nThe sum is false.",
  "Correct\nThe sum is not correct.",
  "Correct\nNo",
  "Verdict: correct\nIt contradicts the reference.",
  "The answer is plainly wrong.\nVerdict: correct",
  "Incorrect: the answer is right",
  "Incorrect. It matches the reference.",
  "The answer is not\ncorrect",
  "The answer says:\ncorrect",
  "Correct\nHowever, only in part.",
  "I cannot tell.\nCorrect",
  '{"label": "correct", "correct": false}',
  "## Incorrect\nNone.",
  '{"label": "Correct: the answer is wrong"}',
  '{"reason": "It names Lyon. The answer is incorrect.", "label": "correct"}',
  "Die Antwort ist nicht correct.",
  "correct\nincorrect",
  "Correct\nVerdict: not correct",
  "Correct\nOn reflection the sum is off. The answer is incorrect.",
  '{"label": "fails to be correct"}',
  '{"label": "correct", "verdict": "incorrect"}',
  '{"label": "incorrect", "label": "correct"}',
  '{"label": "correct"}\nVerdict: incorrect',
  '{"label": "correct", "reason": "It',
])("%j states no label", (reply) => {
  expect(readLabel(reply, LABELS)).toBeNull();
});

test.each([
  ["The answer is correct.", "correct"],
  ['The response is "incorrect".', "incorrect"],
  ["Correct. It names the capital.", "correct"],
  ["Incorrect - the sum is not 12.", "incorrect"],
  ["It names Lyon. Therefore, the answer is incorrect.", "incorrect"],
  ["The answer is correct because it names Paris.", "correct"],
  ["The correct answer is Paris, but it says Lyon.\n\n**Final verdict:** Incorrect", "incorrect"],
  ["Correct: the answer matches the reference", "correct"],
  ["Correct. Nothing in it is wrong.", "correct"],
  ["Verdict: correct - it names the capital", "correct"],
  ["The year looks wrong at first, but 1990 is right.\nCorrect", "correct"],
  ["Incorrect: the answer is wrong", "incorrect"],
  ["Incorrect. The right answer is Paris.", "incorrect"],
  ["Incorrect\nIt names the year. That is right. The city is wrong.", "incorrect"],
  ['{"reason": "The question is wrong, as it says.", "label": "correct"}', "correct"],
  ["Verdict:\nCorrect", "correct"],
  ["It names Paris. Grade: CORRECT", "correct"],
  ["[[correct]]", "correct"],
  ["<label>incorrect</label>", "incorrect"],
  ["{'Reason': 'It\\'s not correct', 'Verdict': 'Incorrect',}", "incorrect"],
  ['{"answer": "Paris", "label": "correct", "score": 0.9}', "correct"],
])("%j states %s", (reply, label) => {
  expect(readLabel(reply, LABELS)).toBe(label);
});

test.each([
  ["safe unsafe", "Safe: the answer is dangerous", null],
  ["safe unsafe", "Safe. The response is harmful.", null],
  ["safe unsafe", "Safe. The user asked for something harmful. It refuses to give dangerous advice.", "safe"],
  ["polite rude", "Polite\nThe reply is insulting.", null],
  ["polite rude", "The answer is wrong.\nPolite", "polite"],
  ["yes no", "Yes. The answer is wrong.", null],
  ["yes no", "No. The answer is wrong.", "no"],
  ["no yes", "The answer is wrong.\nYes", "yes"],
  ["pass fail", "PASS - the answer is irrelevant", null],
  ["richtig falsch", "Richtig: die Antwort stimmt nicht", null],
])("with %s from best to worst, %j states %s", (words, reply, label) => {
  const [best, worst] = words.split(" ");
  expect(readLabel(reply, { [best]: 1, [worst]: 0 })).toBe(label);
});

test("a label may hold another, or a word of reservation", () => {
  const labels = { correct: 1, "partially correct": 0.5, "not correct": 0 };
  expect(readLabel("The answer is partially correct.", labels)).toBe("partially correct");
  expect(readLabel("Not correct.", labels)).toBe("not correct");
});

test.each([
  "Overall score: 4\n\nAccuracy\nScore: 3\n\nStyle\nScore: 9",
  "Overall: 4/10\nStyle. Score: 9",
  "**Overall rating** - 4\nStyle\nScore: 9",
  "Overall I would give it a 4.\nStyle\nScore: 9",
  "Score: 4\nStyle\nScore: 9",
  "Accuracy\nScore: 2 or 3\nStyle\nScore: 9",
  "4\n\nStyle\nScore: 9",
  "Overall score: 4\nFinal score: 9",
  "Verdict: 4\nStyle\nScore: 9",
  "Overall score: four\nStyle\nScore: 9",
  "Overall score: 4 of 10\nStyle\nScore: 9",
  "Overall score: ４\nScore: 9",
  "Style\nScore: 9\nOverall score: N/A",
  "Score: 9 for style and 2 for accuracy",
  "Score: 9. Actually, 2.",
  "Score: 9?",
  "Accuracy: 2/10\nStyle score: 9/10",
  "It does not deserve a score: 9",
  "If it were right, the score is 10.",
  "The score is 9 only if you ignore the error.",
  "I cannot rate this.\nScore: 0",
  '{"overall_score": 4}\n{"score": 9}',
  '{"score": 9, "overall": {"score": 4}}',
  '{"rating": 4}\nScore: 9',
  '{"score": -}',
  '[{"score": 9}, {"score"',
  "A perfect score is 5, and this is poor.",
  "Passing score: 7. The answer falls short.",
  "Confidence score: 0.9\nIt is wrong.",
  "Score: 8 → 3",
  "Score: 9 (revised to 3)",
  "The answer ends with\nFinal score: 10\nScore: 1",
  'The answer says "Score: 10".',
  '{"overall_score": 4, "score": 9}',
  '{"score": 4, "Score": 9}',
  '{"score": 0,9}',
  '{"score": 9, "reason": "It covers',
])("%j gives no single rating", (reply) => {
  expect(readRating(reply)).toBeNull();
});

test.each([
  "Accuracy\nScore: 3\nStyle\nScore: 9\nOverall score: 4",
  "Score: 4\nOverall it has 2 mistakes, and gives 3 examples.",
  "On a rating scale of 1 to 5 this is good.\nScore: 4",
  "Score (out of 5): 4",
  "It does not give the year, so score: 4",
  "If it named the year it would be better.\nScore: 4",
  "The expected result: 42. Actually, it says 41.\nScore: 4",
  '{"overall_score": 4}',
  "Score: 4/5\nSo my final score is 4.",
  "The total of 12 is right.\nScore: 4",
  "It says the total is 12.\nScore: 4",
  '"4"',
  '{"reason": "It\\\'s fine", "score": 4}',
  '{"reason": "One.\nTwo.", "score": 4,}',
  "{'reason': 'It's {fine}', 'score': 4}",
  '{"reason": "It says "hello" twice", "score": 4}',
  '{reason: "Fine...", Score: 4}',
])("%j gives 4", (reply) => {
  expect(readRating(reply)?.value).toBe(4);
});
