--
-- PostgreSQL database dump
--

-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: gridpath_notify(); Type: FUNCTION; Schema: public; Owner: gridpath
--

CREATE FUNCTION public.gridpath_notify() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      PERFORM pg_notify('gridpath', CASE TG_OP WHEN 'DELETE' THEN concat_ws(' ', OLD.name, OLD.id, 0)
                                    ELSE concat_ws(' ', NEW.name, NEW.id, NEW.head_version) END);
      RETURN NULL;
    END $$;


ALTER FUNCTION public.gridpath_notify() OWNER TO gridpath;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: gridpath_format; Type: TABLE; Schema: public; Owner: gridpath
--

CREATE TABLE public.gridpath_format (
    format bigint
);


ALTER TABLE public.gridpath_format OWNER TO gridpath;

--
-- Name: gridpath_grids; Type: TABLE; Schema: public; Owner: gridpath
--

CREATE TABLE public.gridpath_grids (
    name text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL,
    head_version bigint NOT NULL,
    original text NOT NULL,
    original_version bigint NOT NULL,
    checkpoint text NOT NULL,
    checkpoint_version bigint NOT NULL,
    width bigint NOT NULL,
    height bigint NOT NULL,
    diagonal text NOT NULL,
    open_cells bigint NOT NULL,
    memory_bytes bigint NOT NULL,
    wants_index bigint NOT NULL,
    ttl_ms bigint NOT NULL,
    source text NOT NULL,
    leased_until_ms bigint NOT NULL,
    geometry bytea,
    link_count bigint,
    barrier_count bigint,
    history bigint,
    oldest_version bigint,
    forked_from_name text,
    forked_from_id text,
    forked_from_version bigint
);


ALTER TABLE public.gridpath_grids OWNER TO gridpath;

--
-- Name: gridpath_history; Type: TABLE; Schema: public; Owner: gridpath
--

CREATE TABLE public.gridpath_history (
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    layer text NOT NULL,
    memory_bytes bigint NOT NULL
);


ALTER TABLE public.gridpath_history OWNER TO gridpath;

--
-- Name: gridpath_layers; Type: TABLE; Schema: public; Owner: gridpath
--

CREATE TABLE public.gridpath_layers (
    key text NOT NULL,
    parent text NOT NULL,
    depth bigint NOT NULL,
    data bytea NOT NULL
);


ALTER TABLE public.gridpath_layers OWNER TO gridpath;

--
-- Name: gridpath_legends; Type: TABLE; Schema: public; Owner: gridpath
--

CREATE TABLE public.gridpath_legends (
    name text NOT NULL COLLATE pg_catalog."C",
    data bytea NOT NULL
);


ALTER TABLE public.gridpath_legends OWNER TO gridpath;

--
-- Name: gridpath_log; Type: TABLE; Schema: public; Owner: gridpath
--

CREATE TABLE public.gridpath_log (
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    from_version bigint NOT NULL,
    data bytea NOT NULL,
    changes bytea
);


ALTER TABLE public.gridpath_log OWNER TO gridpath;

--
-- Data for Name: gridpath_format; Type: TABLE DATA; Schema: public; Owner: gridpath
--

INSERT INTO public.gridpath_format VALUES (2);


--
-- Data for Name: gridpath_grids; Type: TABLE DATA; Schema: public; Owner: gridpath
--

INSERT INTO public.gridpath_grids VALUES ('arena', '7466c2ad0077b8c3', 301, '7466c2ad0077b8c3:1', 1, '7466c2ad0077b8c3:257', 257, 3, 2, 'no_corners', 5, 3812, 1, 0, '', 1798620136720, '\x', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.gridpath_grids VALUES ('match', '312839e476d51526', 2, '7466c2ad0077b8c3:301', 1, '7466c2ad0077b8c3:301', 1, 3, 2, 'no_corners', 4, 3818, 1, 0, '', 1798620136898, '\x', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.gridpath_grids VALUES ('wide', '455d06e0462c7bbd', 1, '455d06e0462c7bbd:1', 1, '455d06e0462c7bbd:1', 1, 300, 1, 'never', 300, 55300, 0, 0, '', 1798620136901, '\x', 0, 0, NULL, NULL, NULL, NULL, NULL);


--
-- Data for Name: gridpath_history; Type: TABLE DATA; Schema: public; Owner: gridpath
--



--
-- Data for Name: gridpath_layers; Type: TABLE DATA; Schema: public; Owner: gridpath
--

INSERT INTO public.gridpath_layers VALUES ('7466c2ad0077b8c3:1', '', 0, '\x51b31ada000302010d012ee8070123000130000131e8070132d00f0133b8170134a01f013588270136f02e0137d8360138c03e0139a8460157c413000c00000000');
INSERT INTO public.gridpath_layers VALUES ('7466c2ad0077b8c3:257', '7466c2ad0077b8c3:1', 1, '\x6053068e000001010101');
INSERT INTO public.gridpath_layers VALUES ('7466c2ad0077b8c3:301', '7466c2ad0077b8c3:1', 1, '\xc803a0bf000001010101');
INSERT INTO public.gridpath_layers VALUES ('455d06e0462c7bbd:1', '', 0, '\xab34c1aa0128b52ffd601909ed3a000a8f401d3b1090a74a0701cdda2745ba3db6760274b579502820dc9248f9142ee0c316215b29c000c000c000c05a64efbdf7961c2048814e5dd7755d379bb513bc019b019a01235174378c234f7a368c234e60358ca34b66348c23496c338ca34772328c2345781dc611213f0ee328101918c6111fb5f0c6911db87be3a8cccede3802e3ab378e66317ae348469b378e623779e308a6eb1b45bf1edf28da03036f14e19985368a26b15d1b457372d646111c5eb55164c88fda2862239b368ad4d4a48d223c706da3c8cc8e6d1489f181368abac4c21a455a68b7469119375ba3a88aaed678403d5ae3fbc0668dcf339335be125bd7f83a39aef17178608d47e417d27837b24be3d7d42c8dd70357693c9a1da5f1647c93c67f89491abf85d6341e8d1bd3f82b3a90c618a817ce18fdc0ee8c51cfccce1831b1d519a39d1c9d31cae1cd19e3223f3963ccc97ac688abf18cf18603678cb65d2863acf9ae8c314cccca18b9d0aa8c518d1b953162d14d1923959e9431f407d63286f8cc58c650263650c6d09d5cd8314487773b8618f9d98ea137b2da31d4a6463b86fcc0cd8ea1343bd93174c6d71d436362dc31e48506760cb1710b3986b2e82ec790959ee5f805ac72bc6246393e619b1c8fc8498e3ff09ae30d3fe608830ce488422d0c8180bba1bab3210d7c3534418c8616a0cdd0949b0cb5741d9202864a3d0e45345242918e8168e0e5a33eb985968fe244772d1f7549cf5a3eca0eac5a3e4ace8c5a3e6a11dbb47c54213969f9a840786df9283e7e6cf9289b0cb47c54ad16563e8a86bb958f9aed6ce5a364be5af9282c315af9282ab459f927506eb2f24f7b745df9273c3daefcd31d1858f9273ab390f24f8cd82ee59f0ec959ca3fb1e155ca3fa9f951ca3fa5914dca3f9da949ca3fc5816bca3f75d931e59fb4f840ca3f658985937fb242bb936f0ae56627dfd4475727df94a74727df64096c4ebe2992999c7c9323b69e7c5322399e7c931b1e38f9a635bf50f24d7bc8aee49beaa859c937c981ab926ffab2a3926fdae29b926f4a232625df4406ad25bf34ca8d25bfe447074a7e494f2f6c7ea907bbcd2ff166b6f9a59dad36bfa4cbd1e69772bcd9fc12ee279b5fea43d6cd2fdd51e3e697e6c081cd2f85d985cc2f71f15de697d68859e697caa055e697c4b851e693fee826f3497c7a92f9244d60cd7c122533663e09121bc87c5223b910e493def02ec827b5f959904ffa4356413e298f1a05f9243a7013e493c6ec24c82779f135c827b51163904f3a8306827cd218b7308c015dfb2d3f31aefd961e1a58fb2d4c6e21edb7ece82eedb7e4f42cedb774b04afbaddc8cd27e0b679bb4dfbae524edb76cbca6fd56edc7b4df0a230369bfc5a516ce7e4b0ddc9dfd16969d9dfd16155f9d7dd69f189d7d161fda9c7d56263739fbac3bba9e7d169d1ecf3eab111838fbac37b350f6596d6c57f6597ee4acecb3d2f0aaecb3cefca8ecb3c6c8a6ecb3bcd4a4ecb3d8c0b5ecb3b2ec58f659567ca0ecaf448985dd5f7942bbdd5f6d72b3dd5f59a2abdd5f45d2a3dd5f3d029bdd5f293293dd5f1162ebeeaf00c971f7577bf0c0eeafeaf885dc5f95915deeafc0d42cf7576ee02af75769ec28f75764f826f757b098e4beea476beeab7c37e6beaaa703b9afe2f542b0af9a03bb605f056766c1beca105b05fb2a417214ecabfae04db0afbae327c1beca8cacc1be4a4c8dc1beea0d1c08f6556becc290af2ac37743beaa4acc86fc14205a0df9a94e6e34e4a734d1cd909fa2a427437eaa0eac437e2ace8c437e0a111b18f25383e4c2cb4ffdc1bb979fcae3672f3f8546562f3f45a6462f3f05076e5e7eaa8d9dbcfcd419bebefcd495185f3e2a21295230b8c0820a28984082082078c0810618584081041038c080020898328000010010f472b5582b550a7532954823d16348ca2881440905d01f507e7e3ef1a44f277cf6f8f470b2491e4d32c1d3c3e4124b2aa1e4ce243c3b92445207123a7376721e71244e238cc0d12da2482288bc39c4905c2184b819a40d1b41708100b2e60f3fd4f471e3630f3df24883c71d363bea4043c7193373d4cac841664c1c62c2d0c07c81c34b9737b8ccdcd8d2061b5ad6504396061a676431a30c2c3132ae8c61a58a1854606180f185175d70b18516596071851555503185145140f184134d30b18412492071841145103184104100f1830f3df0b0830e39e070830d35d030830c31c0f0820b2db0b0820a29a070820925903082082180f081071d70105e5be994cde0061a6480c105165440c104124400c1030e34c0c0020a2480c001061440c0940104080080a097abc55aa952a893a9441a891ea50495e181a07c10985f18f68366b21bf68364351bf68362b81af683603b1af65f3fdf0cfbaf3d3119f65f78681df65f93dc38ecbfe6e8c0b0ff82d30b6fff7508ecdefe8bcdccdefe4b8daddefe0b8f1cbdfd9719debcfd97989fbcfd571759dffe4b4b8d6fff65060ebcfd57955d68fb2e40be6bfbae3e316bfbae3cb46afbae4a6ed4f65d7574d3f65d717ad2f65d89c0daf65d6e666cfbae3536d0f65d7ae4c2da77a1e1ddda7791f9d9da777d91d5da776da9d1da77a1819bb5efbab293b5df0ae40b0200015378879e026a');


--
-- Data for Name: gridpath_legends; Type: TABLE DATA; Schema: public; Owner: gridpath
--

INSERT INTO public.gridpath_legends VALUES ('arena', '\xdf3ecc1c000d012ee8070123000130000131e8070132d00f0133b8170134a01f013588270136f02e0137d8360138c03e0139a8460157c413');
INSERT INTO public.gridpath_legends VALUES ('match', '\xad273067000d012ee8070123000130000131e8070132d00f0133b8170134a01f013588270136f02e0137d8360138c03e0139a8460157c413');
INSERT INTO public.gridpath_legends VALUES ('wide', '\xbad320eb0128b52ffd60bd064d2f00da7b90173db05ea8744ca90ba512a5115941552895288dc80aaa42a9446944569039951ff207fec26e4e5f283f24bcbdf7de7b4b1d3ef01776f35ad7755dd7b6dc44790165015e01a2153c6aa128f69a168a603269a1e8558b168a5cb8b630d4dbb1852139aecfc2d09ad8ad304486662b0c75b9d50a435674b4c2d093deac309404262b0c0999c50a433b6c5d6188468e2b0cb5e07d15864ebc2e852110324b612843ad52189280a3147ecf6e52f83a2e49e1ddc422853f436b0a0fe6c6143e8beea3f0527a77c23381d9095f645627bc0f1b9df0377273c2c3e0c909afe21527fc08594f780e359ef01570df84d0cfee4a08f1b8ac84304eac4a08d5d0a88470cc6d4a08b9e8a484b04a2f4a086fb09610da662c21acd93e09212d772384339e8d10b278d5086109198d107aa8cd08e1059c8c1042d8c508417a5c1d21684e8c2304b1a17d1182cadc6e4390179d6d08bad2ab0d415160b42148c96c36040db1c986201eb9d8105483d70d412f5edc108442f6350485a85d86200d38cb10346157193e7051860e629361039a64c8e016192ed03543053d669800f6314430bba003360ba2b90a32c0a3a002af09222093a001b50862e11a04e00391760c823702b13bf9a62b343bf92628b73af9a6243a3af92621bd39f9261e3039f9a61ab338f92617b69e7cd3891c4fbe0904ef9b7c9386d7957cd3049995fc129f5a95fc521d1c95fc929bdd94fc121a9794fc52985894fc92165a4b7e69ca8d25bfc444f7497ea948ef467ee907cc467e09c7ac467e29868d467e49456e467e69044f467ea9c32b467ec982ac239ff4a7c6914fc283fb229f1467779b4fdab96cf349ba586d3e2947a3cd27e16eb3f9a49b4e369f64ebc5e69382c0baf9241d336e3e6986ed6b3e8945ee329f548267994ffaf0aacc27619051e69322d426f3477a7092f9a339bbc8fc511b57337f6426c6cc1f7da17dcc1f61b9dd8f3f8aa2b31f7fa4a4573ffe88088c7efc518fd9fcf8231b36f9f1472f72f1e38f50f0fae38f44bcf8e38f36c8be8f3fa250bb178afae0ec85223bbb7aa1088e8b5e284a139b178ac4d0e485a22db778a1888aae2f1435e9f185a223b0ef421190d9b55094c3662d14c9c8550b035fecabfabc6ef7557664b6fbaa37b5da7d151a1cedbe2acc6e765fb5c525bbafa2128bdd5735a175f755466edc7dd50fddd77d158edee5be4a06cc725fb56256b9af2261a3dc5775c84deeab2cf024f755ae57e47eaa276beea77835e67e6a87fbb89fd2edeed74f7571d9af9fb212ab5f3ff58446bf7e0ac96d7efd54109dfcfa291dbdf8f5533460fdf5532d66fcf553266cdfd74f7dc8ddcb4f61e0d9cb4f4978d5cb47ed91d1cb47d1a9cdcb47b5c1c9cb4799d9c5cb478171f5e5a3b2c4f8f2515268dfe5a396dcaee5a388e8ace5a37af4aae5a36ec0a8e5a360cca6e5a352d8a4e5a344e4a2e5a336f0daf251155e6cf9273fb2cff24f776ab7f24f7070b6f24f6976b5f24f635cb4f24f5c62b3f24f5568b2f24f4e6eb1f24f47745df927203daefc130df655fe6936bb947f92d92ce59f62b94af927188f52fee9c26b52fe09824c52be294f2d52be490eae29dfb466c7946f2ae3fa28dfe4250264e8be2f5ec08adebd7d013198bd7d01b059bd7d012f1bbd7d01aedcbcfd003d9ebcfd00725ef1f603ac91f5ed072053e3db0fd005f7dd7e002bbb6bfb01a0b8aced074812abb61f40088dda7e801db769fb0168e8a4ed0768d18bb61fe004ac6d3f008819db7e800cb6cff60348c8ddda6fede1d9da6fd579d5da6fb991d1da6f9da9cdda6f81c1c9da6f65d9c5da6f4d7175edb798c4b8f65b45685fedb77cdc2eedb76ee82cedb760f42aedb754c028edb746cc26edb738d824edb72ae422edb3fcf09af659785e4cfbac38b28ff6596a6a77f659637076f6595c7675f65938179d7dd62d36679f65a3c9d967d56e71f659345dcf3e6bd6e3d967b1807db3cf2a31bbb2cff260b3b2cfba90abb2cf82c0a3b2bfd2f39ab2bf9a2393b2bf62538bb2bf2a836bd95f79d9b1ecafb0b83ed95f4589ddd85f29a1d9d85f0db9d5d85ff1d0d1d85fd5e8cdd85fbd80c9d85fa198c5d85f85b075ecaf34e438f65713780100');


--
-- Data for Name: gridpath_log; Type: TABLE DATA; Schema: public; Owner: gridpath
--

INSERT INTO public.gridpath_log VALUES ('arena', 258, 257, '\x3fc098d1000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 259, 258, '\x805f5991000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 260, 259, '\xd788fa4c000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 261, 260, '\xb12564e1000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 262, 261, '\x9278f6a9000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 263, 262, '\x598d972e000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 264, 263, '\xf8a3dcd6000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 265, 264, '\x2072f2a5000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 266, 265, '\x032f60ed000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 267, 266, '\xc8da016a000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 268, 267, '\x2c158928000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 269, 268, '\x938a4868000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 270, 269, '\x5bc3d059000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 271, 270, '\x40696bb6000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 272, 271, '\x6334f9fe000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 273, 272, '\xa8c19879000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 274, 273, '\x09efd381000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 275, 274, '\xd13efdf2000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 276, 275, '\xf2636fba000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 277, 276, '\x39960e3d000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 278, 277, '\xdd59867f000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 279, 278, '\x62c6473f000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 280, 279, '\xb45ceee7000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 281, 280, '\x9de4df1d000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 282, 281, '\xbeb94d55000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 283, 282, '\x754c2cd2000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 284, 283, '\xd462672a000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 285, 284, '\x0cb34959000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 286, 285, '\x2feedb11000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 287, 286, '\xe41bba96000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 288, 287, '\x00d432d4000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 289, 288, '\xbf4bf394000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 290, 289, '\x77026ba5000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 291, 290, '\x6ca8d04a000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 292, 291, '\x4ff54202000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 293, 292, '\x84002385000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 294, 293, '\x252e687d000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 295, 294, '\xfdff460e000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 296, 295, '\xdea2d446000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 297, 296, '\x1557b5c1000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 298, 297, '\xf1983d83000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 299, 298, '\x4e07fcc3000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 300, 299, '\xfde1fe29000001010100', NULL);
INSERT INTO public.gridpath_log VALUES ('arena', 301, 300, '\x1044db02000001010101', NULL);
INSERT INTO public.gridpath_log VALUES ('match', 2, 1, '\x85e7cdb7000001000101', NULL);


--
-- Name: gridpath_grids gridpath_grids_pkey; Type: CONSTRAINT; Schema: public; Owner: gridpath
--

ALTER TABLE ONLY public.gridpath_grids
    ADD CONSTRAINT gridpath_grids_pkey PRIMARY KEY (name);


--
-- Name: gridpath_history gridpath_history_pkey; Type: CONSTRAINT; Schema: public; Owner: gridpath
--

ALTER TABLE ONLY public.gridpath_history
    ADD CONSTRAINT gridpath_history_pkey PRIMARY KEY (name, version);


--
-- Name: gridpath_layers gridpath_layers_pkey; Type: CONSTRAINT; Schema: public; Owner: gridpath
--

ALTER TABLE ONLY public.gridpath_layers
    ADD CONSTRAINT gridpath_layers_pkey PRIMARY KEY (key);


--
-- Name: gridpath_legends gridpath_legends_pkey; Type: CONSTRAINT; Schema: public; Owner: gridpath
--

ALTER TABLE ONLY public.gridpath_legends
    ADD CONSTRAINT gridpath_legends_pkey PRIMARY KEY (name);


--
-- Name: gridpath_log gridpath_log_pkey; Type: CONSTRAINT; Schema: public; Owner: gridpath
--

ALTER TABLE ONLY public.gridpath_log
    ADD CONSTRAINT gridpath_log_pkey PRIMARY KEY (name, version);


--
-- Name: gridpath_by_checkpoint; Type: INDEX; Schema: public; Owner: gridpath
--

CREATE INDEX gridpath_by_checkpoint ON public.gridpath_grids USING btree (checkpoint);


--
-- Name: gridpath_by_lease; Type: INDEX; Schema: public; Owner: gridpath
--

CREATE INDEX gridpath_by_lease ON public.gridpath_grids USING btree (leased_until_ms) WHERE (ttl_ms > 0);


--
-- Name: gridpath_by_original; Type: INDEX; Schema: public; Owner: gridpath
--

CREATE INDEX gridpath_by_original ON public.gridpath_grids USING btree (original);


--
-- Name: gridpath_by_parent; Type: INDEX; Schema: public; Owner: gridpath
--

CREATE INDEX gridpath_by_parent ON public.gridpath_layers USING btree (parent);


--
-- Name: gridpath_by_past_layer; Type: INDEX; Schema: public; Owner: gridpath
--

CREATE INDEX gridpath_by_past_layer ON public.gridpath_history USING btree (layer);


--
-- Name: gridpath_grids gridpath_notify; Type: TRIGGER; Schema: public; Owner: gridpath
--

CREATE TRIGGER gridpath_notify AFTER INSERT OR DELETE OR UPDATE OF head_version ON public.gridpath_grids FOR EACH ROW EXECUTE FUNCTION public.gridpath_notify();


--
-- PostgreSQL database dump complete
--

