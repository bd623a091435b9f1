// Narrows the generated types to one kind of point and of size. The description lets any point have
// two parts or three, but a program knows which its grid has, and should not have to ask of each.
import type { components } from "./schema.js";

export type Point = components["schemas"]["Point"];
export type FloorPoint = components["schemas"]["FloorPoint"];
export type Position = components["schemas"]["Position"];

/** `T` with `Dropped` taken out of every choice between the kinds of point, at any depth. */
type Without<T, Dropped> = Inside<FloorPoint extends T ? Exclude<T, Dropped> : T, Dropped>;

type Inside<T, Dropped> = T extends Position
  ? T
  : T extends object
    ? { [Key in keyof T]: Without<T[Key], Dropped> }
    : T;

/** `T` with every `size` of the type `S`, at any depth. */
export type Sized<T, S> = T extends Position
  ? T
  : T extends object
    ? { [Key in keyof T]: Key extends "size" ? S : Sized<T[Key], S> }
    : T;

/** A request. On a grid that has floors it may still leave the floor out. */
export type Asked<T, P> = FloorPoint extends P ? T : Without<T, FloorPoint>;

/** An answer, whose points are all of the kind `P`. */
export type Answered<T, P> = Without<T, Exclude<Position, P>>;
