/** Every document is stored with a dataset, so those of tests get a dataset of their own. */
export const TEST_DOCUMENTS = {
  name: "Test documents",
  description: "Files dropped into connector tests and the Playground. Safe to delete.",
};
