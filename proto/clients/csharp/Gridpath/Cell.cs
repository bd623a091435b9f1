// A point of a grid.
#nullable enable
using System;
using System.Runtime.Serialization;

namespace Gridpath
{
    /// <summary>A column, a row and a floor, which is 0 on a grid that has no floors.</summary>
    [DataContract]
    public struct Cell : IEquatable<Cell>
    {
        public Cell(int x, int y)
            : this(x, y, 0)
        {
        }

        public Cell(int x, int y, int floor)
        {
            X = x;
            Y = y;
            Floor = floor;
        }

        [DataMember(Name = "x")] public int X { get; private set; }
        [DataMember(Name = "y")] public int Y { get; private set; }
        [DataMember(Name = "floor", EmitDefaultValue = false)] public int Floor { get; private set; }

        public static bool operator ==(Cell left, Cell right) => left.Equals(right);
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        public bool Equals(Cell other) => X == other.X && Y == other.Y && Floor == other.Floor;
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(X, Y, Floor);
        public override string ToString() => Floor == 0 ? $"({X}, {Y})" : $"({X}, {Y}, {Floor})";

        // The server takes {"x":1,"y":2}, but always answers [1,2] or [1,2,0].
        internal static Cell FromParts(int[] parts) =>
            new(parts[0], parts[1], parts.Length > 2 ? parts[2] : 0);

        internal static Cell? FromPartsOrNull(int[]? parts) => parts == null ? null : FromParts(parts);

        internal static Cell[] FromList(int[][]? list) =>
            Array.ConvertAll(list ?? Array.Empty<int[]>(), FromParts);

        internal int[] ToParts() => Floor == 0 ? new[] { X, Y } : new[] { X, Y, Floor };
    }
}
