import { columnKey, type Field, fieldNamed } from "./columns.ts";

const QUESTION =
  /^(?:(?:user|customer|test|the)_?)?(?:q|questions?|query|queries|prompts?|inputs?|utterance|message|instruction|frage|pregunta|pergunta|domanda|vraag|вопрос|問題|问题|質問|질문)$/;
const ANSWER =
  /^(?:(?:expected|correct|right|ideal|gold|golden|reference|the)_?)?(?:a|answers?|responses?|reply|outputs?|results?|antwort|réponse|respuesta|resposta|risposta|antwoord|ответ|答案|回答|답변)$|^(?:ground_?truth|reference|ideal|target)$/;

/**
 * What people head a column of questions or answers with. An import binds none of these by itself, since "answer" may
 * as well be a variable or a recorded reply; they tell a header from a case, and give Quick eval its first guess.
 */
export function likelyField(name: string): Field | undefined {
  const key = columnKey(name).replace(/_?:$/, "");
  if (QUESTION.test(key)) return "input";
  return ANSWER.test(key) ? "expected_output" : fieldNamed(name);
}
