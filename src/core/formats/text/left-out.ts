/** A comment with this in it stands for something that its author left out. */
export const SAYS_LEFT_OUT = /\.\.\.|…|省略|omitted/i;
