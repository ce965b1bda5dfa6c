export { twMerge as cx } from "tailwind-merge";
