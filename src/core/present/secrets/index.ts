export { findSecrets, maskSecrets } from "./find";
export { LineMasker } from "./line-masker";
