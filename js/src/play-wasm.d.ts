/** The module, gzipped and in base 64. `js/build` writes it. */
declare const packed: string;
export default packed;
