CREATE TABLE `case_blocks` (
	`position` integer PRIMARY KEY NOT NULL,
	`ids` text NOT NULL,
	`tags` text NOT NULL,
	`details` text NOT NULL,
	`bodies` text NOT NULL
);
--> statement-breakpoint
ALTER TABLE `results` ADD `attached` text;--> statement-breakpoint
-- Sixteen neighbours share a row, unless one of them is long. Only the cases move, which a dataset's limits bound.
INSERT INTO `case_blocks`
SELECT first,
	(SELECT json_group_array(case_id) FROM cases WHERE position BETWEEN first AND last),
	(SELECT json_group_array(json(tags)) FROM cases WHERE position BETWEEN first AND last),
	(SELECT json_group_array(json_array(content_hash, critical, octet_length(body), input)) FROM cases WHERE position BETWEEN first AND last),
	(SELECT group_concat(body, char(10)) FROM cases WHERE position BETWEEN first AND last)
FROM (
	SELECT min(position) AS first, max(position) AS last FROM cases
	GROUP BY iif(position / 16 IN (SELECT position / 16 FROM cases WHERE octet_length(body) > 4000), position, position / 16 * 16)
);
--> statement-breakpoint
DROP TABLE `cases`;
