export interface RagCase {
  input: string;
  actual_output: string;
  expected_output: string;
  retrieval_context: string[];
}

/** The same case as a judge takes it apart. */
export interface Sentences {
  question: string;
  passages: string[][];
  /** Each with the words of the passages that support it, if any do. */
  answer: Claim[];
  expected: Claim[];
  /** By passage. */
  useful: boolean[];
}

export interface Claim {
  text: string;
  quote: string | null;
}

/** What every tool must make of the stand-in's verdicts. */
export const SCORES = { faithfulness: 3 / 4, recall: 1, precision: (1 + 2 / 3) / 2 };

/** Four passages of about 80 words, an answer of four sentences and an expected one of two. Cases differ in their product. */
export function sentencesAbout(product: string): Sentences {
  return {
    question: `Can I send back my ${product} kettle after three weeks, and what will it cost me?`,
    passages: [
      [
        `The ${product} kettle may be returned within 30 days of delivery, as long as it is complete and in its box.`,
        "The period begins on the day on which the carrier hands the parcel to you or to a neighbour.",
        "Items that were bought in a sale can be returned on the same terms as any other.",
        "We pay the refund to the card that was used, usually within five working days.",
        "A gift is refunded as a voucher, which is valid for two years.",
      ],
      [
        `The ${product} holds 1.7 litres and brings a full load to the boil in about four minutes.`,
        "Its body is made of brushed steel, and the handle stays cool while the water heats.",
        "A filter in the spout keeps limescale out of the cup and can be rinsed under the tap.",
        "The base turns through a full circle and stores the cable that you do not need.",
        "It switches itself off when the water boils or when it runs dry.",
      ],
      [
        "A return label costs 4.90 euros, which we take off the refund once the parcel has arrived.",
        "The label is free if the item was damaged on delivery or if we sent the wrong one.",
        "You can print the label from your account, or show its code at any parcel shop.",
        "Please keep the receipt from the parcel shop until the refund has reached you.",
        "Parcels that are sent without our label travel at your own risk and expense.",
      ],
      [
        "All small appliances come with a warranty of two years from the date on the invoice.",
        "The warranty covers faults in materials and workmanship, but not damage from limescale or a fall.",
        "To make a claim, write to our service desk and attach a photograph of the type plate.",
        "We repair or replace the appliance at our choice, normally within three weeks.",
        "A repair does not extend the warranty, and your legal rights are not affected.",
      ],
    ],
    answer: [
      {
        text: `Yes, you can return the ${product} kettle within 30 days of delivery.`,
        quote: "within 30 days of delivery",
      },
      { text: "It has to be complete and in its box.", quote: "complete and in its box" },
      { text: "The return label costs 4.90 euros, which is taken off your refund.", quote: "label costs 4.90 euros" },
      { text: "A courier can also collect the parcel from your home.", quote: null },
    ],
    expected: [
      { text: `The ${product} can be returned for 30 days after delivery.`, quote: "within 30 days of delivery" },
      { text: "The return label costs 4.90 euros.", quote: "label costs 4.90 euros" },
    ],
    useful: [true, false, true, false],
  };
}

export function ragCases(count: number): RagCase[] {
  return Array.from({ length: count }, (_, index) => {
    const { question, passages, answer, expected } = sentencesAbout(`K${1000 + index}`);
    const joined = (claims: Claim[]): string => claims.map(({ text }) => text).join(" ");
    return {
      input: question,
      actual_output: joined(answer),
      expected_output: joined(expected),
      retrieval_context: passages.map((sentences) => sentences.join(" ")),
    };
  });
}
