<!-- Keeps Unity's code stripping away from what the serializer finds by reflection. -->
<linker>
  <assembly fullname="Gridpath" preserve="all" />
  <assembly fullname="System.Runtime.Serialization" preserve="all" />
</linker>
