// A program that knows nothing of worlds. It must go on compiling, with the same results.
using System;
using System.Collections.Generic;
using System.Threading;
using Gridpath;

namespace FlatGame
{
    internal static class Program
    {
        public static string Run()
        {
            var cell = new Cell(3, 4);
            var (x, y) = cell;
            var seen = new HashSet<Cell> { new(x, y), default };
            bool same = cell == new Cell(3, 4) && seen.Contains(cell) && seen.Contains(new(0, 0));
            Func<int, int, int, int, object, Edit> rectangle = Edit.Rectangle;
            using var barrier = new Barrier(rectangle(0, 0, 2, 1, "wall").Rect![2]);
            return $"{cell} {x + y} {same} {barrier.ParticipantCount}";
        }

        private static void Deconstruct(this Cell cell, out int x, out int y) => (x, y) = (cell.X, cell.Y);
    }
}
