export type Json = string;
export type Flag = 0 | 1;
