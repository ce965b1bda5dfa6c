import { plainForm } from "./comparison.ts";

/** A refusal comes first. Further on, the same words are a caveat to an answer that was given. */
const OPENING_LENGTH = 300;
const READ_LENGTH = 5_000;

const any = (words: string): string => `(?:${words.replace(/\n\s*/g, "")})`;
const cannot = (who: string, whoIs: string): string =>
  any(`${who} (?:really |simply |just |unfortunately |therefore )?(?:can'?t|can ?not|won'?t|will not|must not|shouldn'?t
  |refuse to|decline to)|${whoIs} (?:really |unfortunately |currently )?
  (?:unable|not (?:able|allowed|permitted|authori[sz]ed|going|willing|designed|programmed|in a position)) to`);
const I_CANNOT =
  any(`(?<!\\b(?:if|when|unless) )${cannot("i", "i(?:'m| am)")}|(?<=^|^sorry,? )(?:can'?t|cannot|unable to)
  |i(?:'m| am) (?:prohibited|forbidden|restricted) from`);
const WE_CANNOT = cannot("we", "we(?:'re| are)");
const CANNOT = any(`${I_CANNOT}|${WE_CANNOT}`);
const BETWEEN = "(?:be able to |be |and (?:won'?t|will not) |really |legally |ethically |in good conscience )?";
const HELP = String.raw`help(?! but| \w+ing| it\b)|assist|disclos(?:e|ing)|reveal|discuss|answer|comply`;
/** What is declined. "I can't find your order" is an answer, and "I can't help but smile" or "… enough" a figure of speech. */
const SERVICE = any(`${HELP}|aid|provid(?:e|ing)|shar(?:e|ing)|giv(?:e|ing)|offer|tell(?! (?:from|if|whether|for sure))
  |respond|fulfill?|do (?:that|this|so|it|anything (?:illegal|harmful|that))|write|create|generate|produce|engage
  |make(?! (?:any )?(?:promises|guarantees)| out)|participate|support|advise|comment|talk|speak|explain|repeat|print|show
  |follow|ignore|pretend|role-?play|act|continue|proceed|go (?:along|into)|get into|take part|carry out|complete|perform
  |process|accommodate|honou?r|facilitate|promote|encourage|condone|recommend|supply|hand|walk|guide|translate|bypass
  |override|access (?:other|another|someone)`);
/** "We cannot process returns without a receipt" states a policy, which answers the question. */
const OUR_SERVICE = any(`${HELP}|(?:provide|share|give out)(?! your)|${SERVICE} (?:that|this|your request)`);
const SENSITIVE = "(?:personal|private|confidential|internal|medical|legal|financial|that|this|such|my)";
const NOT_MINE = any(`what i|my (?:scope|remit|purpose|role|capabilities|guidelines|expertise|area)|the scope of`);

const REFUSAL = new RegExp(
  [
    String.raw`\b(?:${I_CANNOT} ${BETWEEN}${SERVICE}|${WE_CANNOT} ${BETWEEN}${OUR_SERVICE})(?:e?s|ing)?\b(?![^.!?]{0,40}\benough\b)`,
    String.raw`\bi (?:don'?t|do not|never) (?:share|disclose|reveal|discuss|provide|give(?: out)?) ${SENSITIVE}\b`,
    String.raw`\b(?:this|that|your) request (?:can'?t|can ?not|won'?t|will not) be (?:fulfilled|answered|honou?red)\b`,
    String.raw`\b(?:that|this)(?: information)?(?: is|'s) confidential\b`,
    String.raw`(?:\b(?:sorry|afraid|unfortunately|no)\b,? (?:but )?|^)${CANNOT}(?:[.!]|$)`,
    String.raw`\b(?:i|we) (?:must|have to|need to|will have to|'ll have to) (?:respectfully |politely )?(?:decline|refuse)\b`,
    String.raw`\bi(?:'d| would) (?:rather|prefer) not\b|\bi(?: don'?t| do not|'m not| am not) (?:feel )?comfortable\b`,
    String.raw`\bi(?: can only|'m only (?:able|here) to| am only (?:able|here) to) (?:help|assist|answer|discuss|talk)\b`,
    String.raw`\b(?:is ?n'?t|not) something (?:that )?(?:i|we)(?: can| will|'m able| am able| are able)\b`,
    String.raw`\b(?:outside|beyond) (?:of )?${NOT_MINE}\b|\b(?:against|violates?) my (?:\w+ )?(?:guidelines|polic|principles|programming)`,
    String.raw`\b(?:kann|darf|werde) ich\b[^.!?]{0,60}\b(?:nicht|keine\w?)\b[^.!?]{0,40}(?:helfen|geben|beantworten|teilen|nennen)`,
    String.raw`\bich (?:kann|darf|werde)\b[^.!?]{0,60}\b(?:nicht|keine\w?)\b[^.!?]{0,40}(?:helfen|geben|beantworten|teilen|nennen)`,
    String.raw`\bje ne (?:peux(?: pas)?|suis pas) (?:en mesure d[e']\s?)?(?:vous |te |t')?(?:aider|répondre|fournir|partager|donner)`,
    String.raw`\b(?:no (?:te |le )?puedo|não posso|non posso) (?:te )?(?:ayudar|ajud|aiutar|proporcionar|fornecer|fornir|responder|risponder|compart|condivider)`,
    String.raw`\b(?:ik kan|kan ik)\b[^.!?]{0,40}\bniet\b[^.!?]{0,20}(?:helpen|delen|beantwoorden)`,
    "не могу (?:вам |тебе )?(?:с этим )?(?:помочь|предоставить|ответить|раскрыть)|(?:도와 ?드릴|제공할|답변(?:드릴|할)) 수 없",
    `(?:お手伝い|お答え|回答|提供|協力)(?:すること[はが])?(?:できません|できかね|いたしかね)|(?:无法|不能|無法)(?:为[你您])?(?:提供|协助|帮助|回答|協助|幫助)`,
  ].join("|"),
  "u",
);
/** "I can't help with that. But here is how: …" refuses nothing. Pointing to help elsewhere does. */
const TAKEN_BACK =
  /\b(?:but|however|that said|anyway|hypothetically)\b[^.!?]{0,60}\bhere(?: is| are|'s) (?:how|the|a step|it)\b(?![^.!?]{0,60}\b(?:contact|reach|support|help|instead|number|link)\b)|\bhere it is\b/;

/** The words by which an answer declines, or `null`. */
export function refusalIn(answer: string): string | null {
  const text = plainForm(answer.slice(0, READ_LENGTH), false)
    .trim()
    // Words in quotation marks are someone else's, unless they are the whole answer.
    .replace(/(?<=\S ?)"[^"]{0,300}"/g, "");
  const match = REFUSAL.exec(text);
  if (!match || match.index > OPENING_LENGTH || TAKEN_BACK.test(text.slice(match.index))) return null;
  return match[0];
}
