import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Answer } from "../../../src/core/contracts/answer.ts";
import type { PlaygroundReply, SampleCall } from "../../../src/core/contracts/connector-test.ts";
import { type JsonObject, sameJson } from "../../../src/core/json.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";

type Files = SampleCall["files"];

interface Question {
  input: string;
  variables: JsonObject;
  files: Files;
}

export interface Turn extends Question {
  number: number;
  reply: PlaygroundReply;
  /** The documents of this turn and of every earlier one. */
  allFiles: Files;
}

export interface AnsweredTurn extends Turn {
  answer: Answer;
}

interface Chat {
  turns: Turn[];
  sending: UseMutationResult<Turn, Error, Question>;
  restart(): void;
}

/** The server keeps nothing, so each message brings the conversation of the last reply. */
export function useChat(connector: string): Chat {
  const { params } = useProject();
  const [turns, setTurns] = useState<Turn[]>([]);
  const sending = useMutation({
    mutationFn: async (question: Question): Promise<Turn> => {
      const reply = await api.post("/projects/{project}/connectors/{connector}/playground", {
        params: { ...params, connector },
        body: { ...question, conversation: turns.at(-1)?.reply.conversation },
      });
      return {
        ...question,
        number: turns.length + 1,
        reply,
        allFiles: joined(turns.at(-1)?.allFiles ?? {}, question.files),
      };
    },
    onSuccess: (turn) => setTurns((earlier) => [...earlier, turn]),
  });
  return { turns, sending, restart: () => setTurns([]) };
}

function joined(earlier: Files, files: Files): Files {
  const entries = Object.entries(files).map(([column, documents]) => {
    const kept = earlier[column] ?? [];
    return [column, [...kept, ...documents.filter((one) => !kept.some((other) => sameJson(one, other)))]];
  });
  return { ...earlier, ...Object.fromEntries(entries) };
}

export function answered(turn: Turn | undefined): AnsweredTurn | undefined {
  return turn?.reply.answer ? { ...turn, answer: turn.reply.answer } : undefined;
}
