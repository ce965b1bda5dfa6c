export interface Article {
  id: string;
  text: string;
}

/** The help pages of a made-up bicycle shop. */
export const ARTICLES: Article[] = [
  {
    id: "returns",
    text: `You can return an unused item within 30 days of delivery.
      A return label costs 4.90 euros, which we take off the refund.
      Sale items can be returned like any other.
      Helmets cannot be returned once the seal is broken, for safety reasons.`,
  },
  {
    id: "refunds",
    text: `A refund takes 5 working days from the day your parcel reaches us.
      The money is refunded to the payment method that you used.
      If you paid with a gift card, the refund comes as store credit.`,
  },
  {
    id: "shipping",
    text: `Standard shipping takes 2 to 4 working days.
      Shipping is free on orders over 60 euros.
      Express delivery costs 12 euros and arrives the next day.
      We ship to Norway and Switzerland, where import duty is added at the border.`,
  },
  {
    id: "warranty",
    text: `Frames have a warranty of 10 years.
      The warranty on brakes, gears and other components lasts 2 years.
      Tyres and chains wear out, so they are not covered by the warranty.
      To make a warranty claim, send a photo of the serial number and of the damage.`,
  },
  {
    id: "batteries",
    text: `Charging an empty battery takes about 4 hours.
      The range of a full battery is 60 to 110 km.
      In winter, store the battery indoors and half charged.`,
  },
  {
    id: "payment",
    text: `We accept credit cards, bank transfer and gift cards as payment.
      You can pay in instalments for anything over 500 euros.
      A gift card is valid for 3 years.`,
  },
  {
    id: "sizing",
    text: `Frame size M fits riders from 168 to 178 cm.
      If you are between two sizes, choose the smaller frame.
      A test ride is free and needs no appointment.`,
  },
  {
    id: "workshop",
    text: `The workshop is open Monday to Saturday, from 9:00 to 18:00.
      The first service is free within 6 months of purchase.
      Repairing a puncture costs 15 euros.`,
  },
  {
    id: "account",
    text: `To reset your password, use the link on the sign-in page.
      You can cancel an order until it leaves the warehouse.
      To stop the newsletter, untick it under Preferences.`,
  },
];
