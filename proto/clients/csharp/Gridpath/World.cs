// Floors, links and barriers, as uploads, edits and summaries hold them. The names begin with Grid
// so that they cannot clash with a game's own types, or with System.Threading.Barrier.
#nullable enable
using System.Collections.Generic;
using System.Runtime.Serialization;

namespace Gridpath
{
    /// <summary>Give Rows or Cells.</summary>
    [DataContract]
    public sealed class GridFloor
    {
        [DataMember(Name = "rows", EmitDefaultValue = false)]
        public IList<string>? Rows { get; set; }

        [DataMember(Name = "cells", EmitDefaultValue = false)]
        public double[][]? Cells { get; set; }
    }

    /// <summary>One more step, between any two cells: stairs, a portal or a jump.</summary>
    [DataContract]
    public sealed class GridLink
    {
        [DataMember(Name = "id")]
        public string Id { get; set; } = "";

        public Cell From { get; set; }
        public Cell To { get; set; }

        /// <summary>The whole price of the step; 1 if null.</summary>
        [DataMember(Name = "cost", EmitDefaultValue = false)]
        public double? Cost { get; set; }

        [DataMember(Name = "one_way", EmitDefaultValue = false)]
        public bool OneWay { get; set; }

        /// <summary>Its cost multiplies the link's, and a wall there shuts the link.</summary>
        [DataMember(Name = "terrain", EmitDefaultValue = false)]
        public string? Terrain { get; set; }

        [DataMember(Name = "from")]
        private int[] RawFrom { get => From.ToParts(); set => From = Cell.FromParts(value); }

        [DataMember(Name = "to")]
        private int[] RawTo { get => To.ToParts(); set => To = Cell.FromParts(value); }
    }

    /// <summary>A thin wall between two cells that share an edge.</summary>
    [DataContract]
    public sealed class GridBarrier
    {
        public Cell From { get; set; }
        public Cell To { get; set; }

        /// <summary>Stops only the step from From to To.</summary>
        [DataMember(Name = "one_way", EmitDefaultValue = false)]
        public bool OneWay { get; set; }

        [DataMember(Name = "between")]
        private int[][] RawBetween
        {
            get => new[] { From.ToParts(), To.ToParts() };
            set => (From, To) = (Cell.FromParts(value[0]), Cell.FromParts(value[1]));
        }
    }
}
