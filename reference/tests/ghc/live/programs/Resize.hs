-- Changes the number of capabilities to each of its arguments in turn.
import Control.Concurrent (setNumCapabilities)
import System.Environment (getArgs)

main :: IO ()
main = do
  getArgs >>= mapM_ (setNumCapabilities . read)
  print (sum (map (length . show) [1 .. 300000 :: Int]))
