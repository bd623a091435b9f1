#nullable enable
using System;
using System.Runtime.Serialization;

namespace Gridpath
{
    /// <summary>A column and a row, from 0, with the origin at the top left.</summary>
    [DataContract]
    public struct Cell : IEquatable<Cell>
    {
        public Cell(int x, int y)
        {
            X = x;
            Y = y;
        }

        [DataMember(Name = "x")] public int X { get; private set; }
        [DataMember(Name = "y")] public int Y { get; private set; }

        public static bool operator ==(Cell left, Cell right) => left.Equals(right);
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        public bool Equals(Cell other) => X == other.X && Y == other.Y;
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(X, Y);
        public override string ToString() => $"({X}, {Y})";

        // The server takes {"x":1,"y":2}, but always answers [1,2].
        internal static Cell? FromPair(int[]? pair) => pair == null ? null : new Cell(pair[0], pair[1]);

        internal static Cell[] FromPairs(int[][]? pairs) =>
            Array.ConvertAll(pairs ?? Array.Empty<int[]>(), pair => new Cell(pair[0], pair[1]));
    }
}
