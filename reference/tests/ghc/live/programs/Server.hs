-- A job server with two workers. With no argument, it takes one job that never ends.
module Main (main) where

import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception (evaluate)
import Control.Monad
import qualified Data.Map.Strict as Map
import qualified Data.Text as Text
import System.Environment (getArgs)
import System.IO
import Text.Parsec
import Text.Parsec.String (Parser)

expr, term, atom :: Parser Int
expr = term `chainl1` ((+) <$ char '+')
term = atom `chainl1` ((*) <$ char '*')
atom = read <$> many1 digit <|> between (char '(') (char ')') expr

-- A negative number never reaches 1.
settle :: Integer -> Integer
settle n | n == 1 = 1
         | even n = settle (n `div` 2)
         | otherwise = settle (3 * n + 1)

handle :: TVar (Map.Map Text.Text Int) -> Int -> IO ()
handle seen n = do
  value <- evaluate (either (const 0) id (parse expr "" ("(" ++ show n ++ "+2)*3")))
  atomically (modifyTVar' seen (Map.insertWith (+) (Text.pack (show value)) 1))
  when (n < 0) (putStrLn "stuck" >> hFlush stdout)
  void (evaluate (settle (toInteger n)))

main :: IO ()
main = do
  hangs <- null <$> getArgs
  [jobs, done] <- replicateM 2 newTQueueIO
  seen <- newTVarIO Map.empty
  replicateM_ 2 . forkIO . forever $ do
    job <- atomically (readTQueue jobs)
    handle seen job
    atomically (writeTQueue done job)
  forM_ ([1 .. 3000] : [[-5] | hangs]) $ \batch -> do
    mapM_ (atomically . writeTQueue jobs) batch
    mapM_ (const (atomically (readTQueue done))) batch
